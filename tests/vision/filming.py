"""Writing frames to a video file."""

import cv2


def film(path, pictures, rate=10, codec="MJPG"):
    writer = None
    for picture in pictures:
        size = picture.shape[1::-1]
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*codec), rate, size)
        writer.write(picture)
    writer.release()
    return path
