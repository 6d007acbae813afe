#import "common.typ": *
#import "worked.typ": statement, working
#show: base.with(size: 10pt)

#let sheet = data.sheets.first()
#set page(header: running-head(sheet))

#let tones = (
  correct: rgb("#1f6b3a"), follow_through: accent, imprecise: rgb("#85540a"), unreadable: rgb("#85540a"),
  incorrect: rgb("#a3261c"), blank: faint,
)

#let marked(mark) = block(width: 100%, stroke: (left: 2.5pt + tones.at(mark.verdict)), inset: (left: 7pt, y: 2pt), spacing: 7pt, breakable: false, {
  [#mark.letter #markup(mark.prompt)]
  if mark.kind in ("multiple", "matching") {
    for (tag, words) in mark.rows + mark.options [\ #bold(tag) #markup(words)]
  }
  linebreak()
  if mark.typed != "" [#text(fill: faint, data.your_answer + "  ")#text(font: "DejaVu Sans Mono", size: 8.5pt, mark.typed)]
  h(1fr)
  bold(fill: tones.at(mark.verdict), "  " + mark.verdict_words + "  " + mark.score)
  if mark.feedback != "" [\ #markup(mark.feedback)]
})

#title-block
#bold(size: 13pt, sheet.score)

#for problem in sheet.problems {
  statement(problem)
  for mark in problem.marks { marked(mark) }
  if problem.solution != none {
    block(sticky: true, bold(fill: accent, data.solution_title))
    working(problem.solution)
  }
}
