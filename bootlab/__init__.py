from . import datasets as datasets
from .problems import BootstrapWarning as BootstrapWarning
