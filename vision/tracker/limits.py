"""Every threshold of the tracker. None depends on the rig, so lengths are in die widths."""

# Seconds

#: Between reads while something moves. Two reads so far apart confirm a face, as a rolling
#: die can linger on a face for a tenth of a second.
PACE = 0.125
#: A gap that may be chance: a blurred read, a hand that was missed, a die between two bounces.
PAUSE = 0.3
#: Given to a doubt to clear, or to a missing die to show. A bumped die is at rest again by then.
PATIENCE = 0.45
#: The dice of one throw come to rest within so long of each other.
TOGETHER = 0.6
#: Nobody picks a die up, throws it and has it at rest again in less.
QUICKEST_THROW = 0.75
#: For so long a camera that has moved may move again, and a part of the tray may go unread.
RECENT = 1.0
#: A die that lands within so long of an `up-to` roll joins it. Whatever can wait, waits so long.
LATE = 2.0
#: No hand keeps perfectly still for longer, and no die spins for longer.
LONGEST_HOLD = 3.5
#: After so long, the light and the dice may be other ones.
MEMORY = 10.0

# Widths of a die

#: A die that has moved further than this is not lying still.
ADRIFT = 0.1
#: Two reads that are closer than this are of one place.
SAME_PLACE = 0.35
#: A die and its sides reach so far from the middle of its face.
BODY = 0.9
#: A bump takes a die so far. A hand that holds one shows at this distance.
HOP = 1.35
#: No die travels further in a second.
FASTEST = 25

# Dice and their faces

#: Degrees. The reader gives a blurred die's angle to within half of this.
PARALLEL = 14
#: A die off the glass looks so many times too small, or from above too large.
LIFTED = 1.06
#: No game leaves more dice outside the tray.
MOST_ABSENT = 24
#: A die's chances are averaged over so many reads.
READS = 4
#: A face's patch is so many pixels square. It covers a share of the face that fits at any angle.
PATCH_SIDE, PATCH_SHARE = 14, 0.76
#: Likeness, up to 1. A face passes the first only in its exact place, and the second unless it has
#: turned, tipped or been covered.
EXACT, ALIKE = 0.97, 0.88

# The whole picture

#: A thumbnail's length in pixels, at which the smallest readable die still covers a few.
THUMBNAIL = 128
#: Levels: a greater difference is not noise, and what is darker shows nothing.
NOISE, BLACK = 16, 10
#: A pixel may also differ by this share of the contrast round it, as no shift is known exactly.
EDGE_SLACK = 0.3
#: A smaller shift, in a thumbnail's pixels, is none.
LEAST_SHIFT = 0.15
#: A shift is put to the vote of so many by so many parts, of those with so many levels of detail.
PARTS, DETAIL = 5, 0.04
#: The share that settles a vote: of those parts, of a picture's pixels, or of the frames of late.
MOST = 0.6
#: A picture that jumps by this share of its length from frame to frame is past coping with.
JUMP = 0.04
#: The light has gone off, or come on, when it changes by so many times.
SWITCHED = 4

# Hands

#: Light, shade and flicker change the ratios of the colours, and flicker the brightness, by less.
TINT, BRIGHTNESS = 1.083, 1.6
#: Skin of every shade has at least so many times as much red as green, and as blue.
RED_TO_GREEN, RED_TO_BLUE = 1.1, 1.18
#: The share of a die's surroundings that a hand takes beside it, and round it or over it.
BESIDE, AROUND = 0.16, 0.42
