"""Games of Go to test with."""

from googlematrix import data
from googlematrix.builders import go

GAME = (
    "(;GM[1]SZ[19]PB[Ann]PW[Bo]BR[7d]WR[9p]DT[2005-03-01]"
    "AB[aa][ab][ba][bb];W[pd];B[qf];W[dp];B[nc];W[rd])"
)


def title_games():
    return go.read_games(data.describe("title-games").fetch())
