// Just some text, in the fonts of common.typ, to learn whether it can be printed.
#set text(font: ("Libertinus Serif", "New Computer Modern Math"))
#sys.inputs.data
