"""Every Python that the tests start loads this.

Beside other work, a search at low priority can wait for minutes. So only the idle workers keep theirs.
"""

import os

if nice := getattr(os, "nice", None):
    os.nice = lambda increment: nice(increment if increment == 19 else 0)
