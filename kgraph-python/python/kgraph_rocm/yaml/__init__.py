"""PyYAML, with a fast path in front of it: the same names, values, bytes and errors.

>>> from kgraph_rocm import yaml
>>> yaml.safe_load("{tile: [64, 32], swap: yes}")
{'tile': [64, 32], 'swap': True}
>>> yaml.safe_dump({"tile": [64, 32]}, default_flow_style=None)
'tile: [64, 32]\\n'

Its attributes are those of the module `yaml`, to read and to set. It adds `update` and
`update_all`.
"""

import sys

from .._typing import TYPE_CHECKING
from . import _module
from ._update import update as update
from ._update import update_all as update_all

if TYPE_CHECKING:
    from yaml import *
    from yaml import __version__ as __version__
    from yaml import __with_libyaml__ as __with_libyaml__
    from yaml.representer import RepresenterError as RepresenterError

    from . import composer as composer
    from . import constructor as constructor
    from . import cyaml as cyaml
    from . import dumper as dumper
    from . import emitter as emitter
    from . import error as error
    from . import events as events
    from . import loader as loader
    from . import nodes as nodes
    from . import parser as parser
    from . import reader as reader
    from . import representer as representer
    from . import scanner as scanner
    from . import serializer as serializer
    from . import tokens as tokens
else:
    __getattr__ = _module.attribute

_module.become_pyyaml(sys.modules[__name__])
