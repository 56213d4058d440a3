import os
import subprocess
import sys

import pytest

# A process of its own has one thread, and so may fork.
SCRIPT = """
import os
from glossgraph.workers import alongside, spread_batches
parent = os.getpid()
def fail(): raise ValueError("met here")
with alongside(os.getpid, True) as other, spread_batches(list, range(400), True) as results:
    print(other() != parent, list(results) == list(range(400)))
with alongside(fail, True) as result:
    result()
"""


@pytest.mark.skipif(sys.platform != "linux" or os.cpu_count() < 2, reason="needs to fork")
def test_work_is_done_elsewhere_and_its_error_is_met_by_the_caller():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert run.stdout == "True True\n"
    assert run.stderr.count("Traceback") == 1 and run.stderr.endswith("ValueError: met here\n")
