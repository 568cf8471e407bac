"""`python -m pi` is `dice-table`."""

import sys

from pi.cli import main

sys.exit(main())
