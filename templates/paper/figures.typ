// Each figure on a page of its own size, to be turned into a picture for Word.
#set page(width: auto, height: auto, margin: 0pt)
#for (svg, width) in json(bytes(sys.inputs.data)) { page(image(bytes(svg), width: width * 1mm)) }
