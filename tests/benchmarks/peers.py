"""The same job with another library: `python peers.py NAME maze.png answer.png` prints the route's steps."""

import sys

import numpy as np
from PIL import Image


def pyastar2d(floor, start, goal):
    from pyastar2d import astar_path

    return astar_path(np.where(floor, np.float32(1), np.float32(np.inf)), start, goal, allow_diagonal=False)


def tcod(floor, start, goal):
    from tcod.path import AStar

    return np.array([start, *AStar(floor.astype(np.int8), diagonal=0).get_path(*start, *goal)])


def scipy(floor, start, goal):
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    squares = np.flatnonzero(floor)
    number = np.zeros(floor.shape, np.int32)
    number.flat[squares] = np.arange(len(squares))
    across, down = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    edges = np.r_[number[:, :-1][across], number[:-1][down]], np.r_[number[:, 1:][across], number[1:][down]]
    graph = csr_array((np.ones(len(edges[0])), edges), shape=(len(squares),) * 2)
    parents = breadth_first_order(graph, number[start], directed=False)[1].data
    route = [int(number[goal])]
    while parents[route[-1]] >= 0:
        route.append(parents[route[-1]])
    return np.column_stack(np.unravel_index(squares[route], floor.shape))


PEERS = {peer.__name__: peer for peer in (pyastar2d, scipy, tcod)}

if __name__ == "__main__":
    name, source, target = sys.argv[1:]
    Image.MAX_IMAGE_PIXELS = None
    floor = np.asarray(Image.open(source))
    route = PEERS[name](floor, (0, int(floor[0].argmax())), (len(floor) - 1, int(floor[-1].argmax())))
    answer = floor.astype(np.uint8)
    answer[tuple(route.T)] = 2
    image = Image.fromarray(answer)
    image.putpalette([0, 0, 0, 255, 255, 255, 255, 0, 0])
    image.save(target, compress_level=1)
    print(len(route) - 1)
