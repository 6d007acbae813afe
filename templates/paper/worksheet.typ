#import "common.typ": *
#import "answers.typ": answer-pages
#import "worked.typ"
#show: base

#let sheet = data.sheet
#set page(
  header: running-head(sheet),
  footer: context text(size: 9pt, fill: faint)[
    #h(1fr)#data.words.page #here().page() #data.words.of #counter(page).final().first()
  ],
)

#let box-width(part) = (line: 50mm, interval: 50mm, drawing: 50mm, matching: 44mm, multiple: 30mm, choice: 14mm).at(part.kind, default: 34mm)
#let answer-box(part) = box(width: box-width(part), height: 8mm, baseline: 2.7mm, stroke: 0.7pt + luma(60), radius: 2pt)

#let listed(entries, short: false) = if entries != () {
  let items = entries.map(((tag, words)) => (bold(tag), markup(words))).flatten()
  let columns = (auto, 1fr) * if not short { 1 } else if entries.len() == 4 { 4 } else { 3 }
  block(above: 0.8em, text(size: 10pt, grid(columns: columns, column-gutter: 0.5em, row-gutter: 0.65em, ..items)))
}

#let answer(part) = [#markup(part.label) #answer-box(part)\ #text(size: 8pt, fill: faint, part.hint)]

#let question(problem) = {
  problem-heading(problem)
  markup(problem.text)
  pictures(problem.figures)
  set par(leading: 0.45em)
  for part in problem.parts {
    let width = box-width(part) + if part.label == "" { 5mm } else if part.label.len() > 24 { 30mm } else { 22mm }
    block(above: 0.7em, below: 0.7em, breakable: false, side-by-side(
      (7mm, 100% - 7mm - width, width),
      pad(top: 2.6mm, part.letter),
      pad(top: 2.6mm, { markup(part.prompt); listed(part.rows, short: part.short_rows); listed(part.options, short: part.short_options) }),
      align(right, answer(part)),
    ))
  }
}

#let working(problem, height) = block(height: height, above: 0.6em, below: 0pt, text(size: 8pt, fill: faint, problem.working))

#title-block
#text(size: 10pt, style: "italic", data.words.instructions)

#for (index, problem) in sheet.problems.enumerate() {
  if problem.example != none {
    set text(size: 10pt)
    worked.statement(problem.example)
    for warning in problem.example.warnings { block(width: 100%, fill: luma(240), inset: 6pt, radius: 2pt, markup(warning)) }
    worked.working(problem.example)
  }
  let wanted = problem.space_mm * 1mm
  if problem.long {
    // Give up working space rather than split the problem; split only what no page could hold.
    context {
      let room = page.height - 46mm - if index == 0 { 26mm } else { 0mm }
      let spare = room - measure(question(problem), width: page.width - 38mm).height
      block(breakable: spare < 0mm, {
        question(problem)
        if spare > 6mm { working(problem, calc.min(wanted, spare - 3mm)) }
      })
      if spare < wanted / 2 and problem.working != "" {
        if spare > 6mm { block(height: wanted - spare) } else { working(problem, wanted) }
      }
    }
  } else {
    block(breakable: false, { question(problem); working(problem, wanted) })
  }
  v(1fr)
}

#if sheet.formulas != () {
  block(breakable: sheet.formulas.len() > 24, width: 100%, stroke: (top: 0.8pt + accent), inset: (top: 6pt), {
    bold(fill: accent, data.words.formulas)
    set par(leading: 0pt)
    text(size: 10pt, grid(columns: (1fr, 1fr), gutter: 1em, align: horizon, ..sheet.formulas.map(markup)))
  })
}

#if sheet.t_table != none {
  let t = sheet.t_table
  block(breakable: false, width: 100%, stroke: (top: 0.8pt + accent), inset: (top: 6pt), {
    [#text(fill: accent, weight: "bold", markup(t.title))#h(1em)#text(size: 9pt, fill: faint, t.note)]
    text(size: 9.5pt, number-table(t.header.len(), ..t.header.map(bold), ..array.zip(..t.rows).map(cells => cells.join("\n"))))
  })
}

#if sheet.at("answer_pages", default: ()) != () {
  // On a leaf of their own, to be handed in alone.
  pagebreak(weak: true)
  context if calc.even(here().page()) { text(size: 9pt, fill: faint, data.words.spare_page) }
  answer-pages(sheet)
}
