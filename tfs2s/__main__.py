import sys

from tfs2s.cli.main import main

sys.exit(main())
