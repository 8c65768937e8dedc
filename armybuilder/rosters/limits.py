"""How large a roster may be. A real one is under a megabyte, and five selections deep."""

from common.files import MEGABYTE

LARGEST_UNPACKED = 20 * MEGABYTE
MOST_ZIP_MEMBERS = 1000
MOST_TAGS = 500_000
MOST_SELECTIONS = 20_000
MOST_PROFILES_AND_RULES = 50_000
MOST_CURRENCIES = 100
MOST_COLUMNS = 100
DEEPEST = 20
