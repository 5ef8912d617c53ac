import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "firmware"))  # As pytest does, for the die's font.
