from carom._kernel.geometry cimport Index, Node

cdef int build_tree(Node leaves, int count, Node nodes) noexcept nogil

cdef Index _branch(Node leaves, int count, Node nodes, Index at, int depth) noexcept nogil
cdef int _partition(Node leaves, int count) noexcept nogil
