// The pages that are scanned. Every place comes from slopewise/core/answer_grid.py, which the reader shares.
#import "common.typ": *

#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let drawing(each) = at(each.x, each.y, image(bytes(each.svg), width: each.width * 1mm, alt: each.alt))

// Text that strayed from its room could be read as a mark, so it is cut off instead.
#let within(width, height, body) = block(width: width * 1mm, height: height * 1mm, clip: true, inset: (top: 0.7mm), body)
#let one-line(width, height, body) = within(width, height, block(width: 100cm, body))

#let answer-pages(sheet) = for each in sheet.answer_pages {
  let (left, top) = each.origin
  page(margin: (x: left * 1mm, y: top * 1mm), header: none, footer: none, {
    set text(size: 8.5pt)
    set par(leading: 0.4em, spacing: 0.6em)
    for (x, y, width, height) in each.corner_marks { at(x, y, rect(width: width * 1mm, height: height * 1mm, fill: black)) }
    at(9, 0, one-line(118, 6, text(size: 12pt)[#bold(each.title)#h(0.8em)#text(fill: faint, size: 10pt, data.title)]))
    at(0, 8.5, one-line(127, 6.5, text(size: 10.5pt, {
      text(fill: faint, data.words.name + "  ")
      if sheet.name == "" { box(width: 9cm, stroke: (bottom: rule)) } else { bold(sheet.name) }
    })))
    at(0, 15, within(127, 22, each.how.map(par).join()))
    at(131, 7, one-line(21, 4, bold(each.example.alt)))
    drawing(each.example)
    drawing(each.qr)
    at(each.qr.x - 22, 2, box(width: (each.qr.width + 19) * 1mm, align(right, text(size: 10.5pt, {
      text(fill: faint, size: 8.5pt, data.words.code + "  ")
      text(font: "DejaVu Sans Mono", weight: "bold", sheet.code)
    }))))
    for field in each.fields {
      at(..field.heading, one-line(field.room, 3.8, [#bold(size: 9.5pt, field.id) #field.words]))
      drawing(field.grid + (svg: each.grids.at(field.grid.svg)))
    }
  })
}

// Typeset by itself, this file gives the answer pages alone.
#show: base
#for sheet in data.at("answer_sheets", default: ()) { answer-pages(sheet) }
