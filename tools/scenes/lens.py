"""What comes between the dice and the file: shadows, dirty glass, glare, the lens and sensor."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from tools.scenes.rooms import clouds, disc, paint, slab, spot
from tools.scenes.trace import Floats
from vision.reading import Picture


def shoot(rng: Generator, scene: Floats, die: float, through_glass: bool) -> Picture:
    _light_unevenly(rng, scene, die)
    if through_glass:
        _dirty_the_glass(rng, scene, die)
    return _photograph(rng, scene, die)


def _light_unevenly(rng: Generator, scene: Floats, die: float) -> None:
    shape = scene.shape[:2]
    gain = np.exp(clouds(rng, shape, die * rng.uniform(3, 9)) * rng.uniform(0, 0.3))
    if rng.random() < 0.2:
        shadow = np.zeros(shape, np.uint8)
        size = die * rng.uniform(1, 6), die * 20
        slab(shadow, spot(rng, scene), size, rng.uniform(0, math.pi), (255,))
        soft = cv2.blur(shadow, (int(rng.uniform(1, die / 4)),) * 2).astype(np.float32)
        gain *= 1 - soft * (rng.uniform(0.3, 0.8) / 255)
    scene *= cv2.merge([gain] * 3)


def _dirty_the_glass(rng: Generator, scene: Floats, die: float) -> None:
    """Add haze, fingerprints, dust, scratches and mirrored LEDs."""
    dirt = np.zeros(scene.shape[:2], np.uint8)
    area = dirt.size / (8 * die) ** 2
    for _ in range(rng.poisson(1.2 * area)):
        (x, y), radius = spot(rng, scene), die * rng.uniform(0.3, 0.7)
        tone, turn = rng.uniform(5, 45), rng.uniform(0, 180)
        for ridge in np.arange(1, radius, rng.uniform(1.5, 4)):
            axes, arc = (int(ridge * 1.3), int(ridge)), rng.uniform(200, 360)
            cv2.ellipse(dirt, (int(x), int(y)), axes, turn, 0, arc, (tone,), 1, cv2.LINE_AA)
    for _ in range(rng.poisson(15 * area * rng.random())):
        disc(dirt, *spot(rng, scene), rng.uniform(0.3, die * 0.04), (rng.uniform(20, 160),))
    for _ in range(rng.poisson(area)):
        size = 0.6, die * rng.uniform(0.5, 4)
        slab(dirt, spot(rng, scene), size, rng.uniform(0, math.pi), (rng.uniform(10, 60),))
    glare = dirt.astype(np.float32) / 400
    if rng.random() < 0.35:
        leds = np.zeros_like(dirt)
        radius, pitch = die * rng.uniform(0.02, 0.075), die * rng.uniform(0.5, 2)
        for _ in range(2):
            (x, y), way = spot(rng, scene), rng.uniform(0, math.pi)
            for step in np.arange(-20, 20) * pitch:
                disc(leds, x + step * math.cos(way), y + step * math.sin(way), radius, (255,))
        sharp = leds.astype(np.float32) * (rng.uniform(0.2, 1.2) / 255)
        glare += cv2.GaussianBlur(sharp, (0, 0), radius * rng.uniform(0.2, 0.8) + 0.3)
    haze = np.exp(clouds(rng, dirt.shape, die * rng.uniform(1.5, 6)) * 0.6)
    glare += haze * (0.12 * rng.random() ** 3)
    scene += cv2.merge([glare] * 3)
    if rng.random() < 0.3:
        _mirror_the_camera(rng, scene, die)


def _mirror_the_camera(rng: Generator, scene: Floats, die: float) -> None:
    """The glass shows the camera itself, faintly: a square board with a lens in its middle."""
    ghost, at = np.zeros(scene.shape, np.uint8), spot(rng, scene)
    width, turn = die * rng.uniform(0.6, 1.3), rng.uniform(0, math.pi)
    colour = (90, 220, 70) if rng.random() < 0.5 else paint(rng)
    cable = at[0] + 4 * width * math.cos(turn), at[1] + 4 * width * math.sin(turn)
    slab(ghost, cable, (8 * width, width * 0.6), turn, (rng.uniform(0, 200),) * 3)
    slab(ghost, at, (width, width), turn, colour)
    disc(ghost, *at, width * rng.uniform(0.1, 0.28), (0, 0, 0))
    soft = cv2.GaussianBlur(ghost, (0, 0), die * rng.uniform(0.02, 0.07))
    scene += soft.astype(np.float32) * (rng.uniform(0.01, 0.05) / 255)


def _photograph(rng: Generator, scene: Floats, die: float) -> Picture:
    """Turn linear light into a camera's 8-bit picture."""
    exposure = math.exp(rng.normal(-0.1, 0.35)) * (rng.uniform(0.08, 0.4) ** (rng.random() < 0.1))
    warmth, green = rng.normal(0.04, 0.2), rng.normal(0, 0.06)
    balance = np.diag(exposure * np.exp([-warmth, green, warmth]))
    light = cv2.transform(scene, balance)
    if rng.random() < 0.3:
        glow = cv2.blur(light, (int(die * rng.uniform(0.15, 0.6)) | 1,) * 2)
        share = rng.uniform(0.05, 0.35)
        light = cv2.addWeighted(light, 1 - share, glow, share, 0)
    blur = die * (rng.uniform(0.025, 0.055) if rng.random() < 0.13 else rng.uniform(0.003, 0.022))
    light = cv2.GaussianBlur(light, (0, 0), max(blur, 0.3))
    light = np.maximum(light, 0)
    if rng.random() < 0.6:
        # Most cameras roll their highlights off, which leaves a trace of pips in a glare.
        light = np.divide(light, cv2.sqrt(cv2.sqrt(1 + np.square(np.square(light)))))
    shot = np.asarray(cv2.sqrt(light), np.float32)
    noise = clouds(rng, shot.shape, rng.uniform(1, 2)) * (0.04 * rng.random() ** 2)
    shot += cv2.merge([noise, noise, noise[::-1].copy() if rng.random() < 0.3 else noise])
    if rng.random() < 0.25:
        grain, strength = rng.uniform(1, 3), 0.035 * rng.random()
        shot += cv2.merge([clouds(rng, shot.shape, grain) * strength for _ in range(3)])
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.2)
        cv2.addWeighted(shot, 1 + amount, cv2.GaussianBlur(shot, (0, 0), 1.2), -amount, 0, shot)
    picture = cv2.convertScaleAbs(np.maximum(shot, 0), alpha=255)
    if rng.random() < 0.7:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))]
        picture = np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1))
    return np.asarray(picture, np.uint8)
