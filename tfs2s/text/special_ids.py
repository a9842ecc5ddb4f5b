"""How the ids of every vocabulary are laid out."""

from tfs2s.description import SLOTS

PAD, UNKNOWN, START, END = range(4)
FIRST_BYTE = 4  # then one piece for each of the 256 bytes, so no text is ever unknown
FIRST_PIECE = FIRST_BYTE + 256
SLOT_IDS = range(FIRST_PIECE, FIRST_PIECE + len(SLOTS))
BLOCK = 64  # the search reads the target's pieces in blocks of this many
