"""nbgrader's step that runs a notebook, changed so that each failure costs only its own cell."""

import copy
import os
import subprocess
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade

from .outcome import REPORT

#: Names of the errors of a cell that ran out of time, and of one that took the kernel with it.
TIMEOUT, CRASH = "CellTimeoutError", "KernelCrash"
MAX_CRASHES = 10
START_SECONDS = 600

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # the order of a set of texts
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class ForgivingExecute(Execute):
    """Runs a notebook whose first cell is the grader's own.

    nbgrader interrupts a cell that takes too long. If that fails, or the cell kills the kernel or
    fills its memory, the notebook is run again from the top without that cell.
    """

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        """Return the executed notebook and the resources."""
        self.crashed: set[int] = set()
        self.startup_timeout, self.shutdown_kernel = START_SECONDS, "immediate"
        self.iopub_timeout = max(self.timeout // 2, 5)
        while len(self.crashed) <= MAX_CRASHES:
            try:
                return super().preprocess(copy.deepcopy(nb), resources)
            except (CellTimeoutError, DeadKernelError, MemoryError):
                if not self.running:
                    raise
                self.crashed.add(self.running)
        raise RuntimeError(f"more than {MAX_CRASHES} of its cells stop Python itself")

    def create_kernel_manager(self) -> Any:
        """Use this Python, even if the instructor has registered another as ``python3``."""
        self.running = 0
        manager = super().create_kernel_manager()
        manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
        return manager

    def start_new_kernel(self, **options: Any) -> None:  # type: ignore[override]
        """Start a silent kernel, without the instructor's own IPython settings."""
        settings = os.path.join(self.resources["metadata"]["path"], ".ipython")
        options["env"] = os.environ | _ENVIRONMENT | {"IPYTHONDIR": settings}
        super().start_new_kernel(**options, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        """Run one cell. A test that reports nothing fails, where nbgrader would pass it."""
        self.running = index
        if index in self.crashed:
            cell.outputs = [_error(CRASH)]
            return cell, resources
        cell, resources = super().preprocess_cell(cell, resources, index)
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and index == 0:
            raise RuntimeError(f"the grader did not start: {errors[0].ename}: {errors[0].evalue}")
        if any(error.ename.endswith("MemoryError") for error in errors):
            raise MemoryError
        if is_grade(cell) and not cell.outputs:
            cell.outputs = [_error("NoReport")]
        return cell, resources

    def output(self, outs: list[Any], msg: dict[str, Any], display_id: Any, cell_index: int) -> Any:
        """Keep errors and reports alone: nbgrader gives nothing for a test that shows a warning."""
        if msg["msg_type"] == "error" or REPORT in msg["content"].get("data", {}):
            return super().output(outs, msg, None, cell_index)
        return None

    def _get_timeout(self, cell: NotebookNode | None) -> int:
        return self.timeout if self.running else START_SECONDS


def _error(name: str) -> NotebookNode:
    return new_output("error", ename=name, evalue="", traceback=[])
