"""How the ids of every vocabulary are laid out."""

# Private-use characters that translation models are taught to copy. A host puts one in place of
# a span that must survive, and puts the span back afterwards.
SLOTS = "".join(chr(0xE000 + index) for index in range(8))

PAD, UNKNOWN, START, END = range(4)
FIRST_BYTE = 4  # then one piece for each of the 256 bytes, so no text is ever unknown
FIRST_PIECE = FIRST_BYTE + 256
SLOT_IDS = range(FIRST_PIECE, FIRST_PIECE + len(SLOTS))
BLOCK = 64  # the search reads the target's pieces in blocks of this many
