cimport cython

cdef int FLOOR, WALL, GOAL, UP, DOWN, LEFT, RIGHT, STRIP

@cython.locals(mark=int, free=int)
cdef inline Py_ssize_t _visit(
    unsigned char[::1] grid, Py_ssize_t[::1] queue, Py_ssize_t tail, Py_ssize_t there, int move
) noexcept

@cython.locals(here=Py_ssize_t, edge=Py_ssize_t, room=Py_ssize_t)
cpdef tuple spread(unsigned char[::1] grid, Py_ssize_t[::1] queue, Py_ssize_t head, Py_ssize_t tail, Py_ssize_t leap)

@cython.locals(count=Py_ssize_t, move=int)
cpdef tuple retrace(unsigned char[::1] grid, unsigned char[::1] moves, Py_ssize_t here, Py_ssize_t leap)

@cython.locals(here=Py_ssize_t, drawn=Py_ssize_t, count=int, way=int, skip=int)
cpdef void carve(unsigned char[::1] grid, const Py_ssize_t[::1] steps, const unsigned char[::1] dice, Py_ssize_t first)

@cython.locals(head=Py_ssize_t, tail=Py_ssize_t, here=Py_ssize_t, there=Py_ssize_t)
cpdef void measure(int[::1] steps, Py_ssize_t[::1] queue, Py_ssize_t start, Py_ssize_t width) noexcept
