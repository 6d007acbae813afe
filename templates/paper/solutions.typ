#import "common.typ": *
#import "worked.typ": worked
#show: base.with(size: 10pt)

#for sheet in data.sheets {
  set page(header: running-head(sheet))
  title-block
  for problem in sheet.problems {
    if problem.lines.len() > 4 { worked(problem) } else { block(breakable: false, worked(problem)) }
  }
}
