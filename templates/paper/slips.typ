// Access slips, to cut apart.
#import "common.typ": *
#show: base.with(size: 10pt)
#set page(margin: 12mm)

#let slip(each) = block(breakable: false, inset: 4mm, grid(
  columns: (27mm, 1fr), column-gutter: 3mm,
  image(bytes(each.qr), width: 27mm),
  [
    #bold(size: 11pt, each.name) #text(font: "DejaVu Sans Mono", size: 8pt, fill: faint, each.code)\
    #text(fill: faint, data.title)\
    #text(size: 9pt, data.scan)\
    #text(font: "DejaVu Sans Mono", weight: "bold", size: 12pt, each.access_code)\
    #text(size: 8pt, fill: faint, data.private)
  ],
))

#grid(columns: (1fr, 1fr), stroke: (paint: luma(150), thickness: 0.5pt, dash: "dashed"), ..data.slips.map(slip))
