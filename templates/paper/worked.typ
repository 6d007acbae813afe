// A problem beside its worked solution.
#import "common.typ": *

// With little leading to lean into, a tall fraction makes its row taller.
#let arithmetic(working) = {
  set par(leading: 0.3em) if working.starts-with("$")
  markup(working)
}

#let statement(problem) = {
  problem-heading(problem)
  if problem.figures == () { markup(problem.text) } else { block(sticky: true, width: 100%, markup(problem.text)) }
  pictures(problem.figures.map(figure => figure + (width_mm: calc.min(figure.width_mm, if problem.figures.len() == 4 { 42 } else { 62 }))))
}

#let working(problem) = {
  let plots = pictures(problem.plots.map(figure => figure + (width_mm: calc.min(figure.width_mm, 62))))
  if problem.table == "" { plots } else if problem.plots.len() != 1 {
    text(size: 9pt, markup(problem.table))
    plots
  } else {
    block(breakable: false, side-by-side(
      (56%, 44%), text(size: 9pt, markup(problem.table)), plots, alignment: center + horizon,
    ))
  }
  for (words, working, answer) in problem.lines {
    let widths = if working == "" { if answer.len() > 3 { (78%, 0%, 0%, 22%) } else { (93%, 0%, 0%, 7%) } } else { (37%, 2%, 52%, 9%) }
    block(breakable: false, spacing: 1em, side-by-side(
      widths, markup(words), none, arithmetic(working), align(right, bold(fill: accent, answer)),
      alignment: horizon,
    ))
  }
}

#let worked(problem) = { statement(problem); working(problem) }
