from yaml.resolver import *

from kgraph_rocm.yaml._module import become_submodule

become_submodule(__name__)
