"""A class on one server, on loopback.

python -m tests.benchmarks.load [class|crowded|heavy|visits]... [--visitors N]

Each visitor acts on a fixed timetable, however slow the replies are. A wait runs from the moment
at which the action was due, and first loads and changes of page count like any other. The
lecturer has opened each page once before.
"""

import argparse
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import numpy as np
import psutil

from core import limits
from core.samples.scenes import jigsaw_scenes
from tests import server
from tests.benchmarks import inputs
from tests.benchmarks.visitors import Visitor
from webapp.course import LESSONS
from webapp.parts.link import Link, encode

EVERY, ROUNDS = 5.0, 12
PAGES = [lesson.id for lesson in LESSONS]


def pupil(address, number, photos):
    """Change a control, and every fourth time the page. Each sixth pupil brings photos instead."""
    rng, uploads = random.Random(number), number % 6 == 0
    time.sleep(rng.uniform(0, EVERY))
    arrived = time.perf_counter()
    with Visitor(address, "compare" if uploads else PAGES[number % len(PAGES)]) as me:
        me.start(arrived)
        for turn in range(1, ROUNDS + 1):
            me.listen(due := arrived + turn * EVERY)
            if uploads and (turn + number // 6) % 3 == 0 and (cards := me.found("file_uploader")):
                me.upload({"photo.jpg": rng.choice(photos)}, turn % len(cards))
            elif not uploads and (turn + number) % 4 == 0:
                me.go(rng.choice(PAGES))
            else:
                me.change(rng)
            me.start(due)
        me.finish()
        return me.waits, me.errors


def lecture(title, count, photos, job=None):
    with server.running() as (address, process), ThreadPoolExecutor(count + 1) as pool:
        over, peak, watched = threading.Event(), 0, psutil.Process(process.pid)
        for page in PAGES:
            with Visitor(address, page) as lecturer:
                lecturer.run()
        hog = job and pool.submit(keep_busy, address, job, over)
        futures = [pool.submit(pupil, address, number, photos) for number in range(count)]
        while not all(future.done() for future in futures):
            peak = max(peak, megabytes(watched))
            time.sleep(1)
        over.set()
        assert not hog or hog.result() > ROUNDS * EVERY, "the job did not keep the server busy"
        time.sleep(5)
        family = [watched, *watched.children(recursive=True)]
        before = sum(sum(member.cpu_times()[:2]) for member in family)
        time.sleep(2)
        idle = (sum(sum(member.cpu_times()[:2]) for member in family) - before) / 2
    waits = np.concatenate([future.result()[0] for future in futures])
    errors = [error for future in futures for error in future.result()[1]]
    median, high = np.percentile(waits, [50, 95])
    print(
        f"{title}: median {median:.2f} s, 95th percentile {high:.2f} s, {len(errors)} errors or "
        f"refusals in {len(waits)} actions, peak {peak:.0f} MB, busy after all left {idle:.0%}",
        *set(errors),
        sep="\n",
        flush=True,
    )


def keep_busy(address, job, over):
    """Run a job again and again, and leave in the middle of it. How often it showed progress."""
    (page, controls, files), progress = job, 0
    while not over.is_set():
        with Visitor(address, page, encode(Link(controls))) as me:
            me.run()
            me.upload(files, -1)
            me.start()
            while me.waiting and not over.is_set():
                me.listen(time.perf_counter() + 0.2)
            assert not me.errors, me.errors
            progress += me.progress
    return progress


def megabytes(process):
    """Of the server and its workers, with what they share counted once where the system says."""
    total = 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):
            memory = member.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 1e6


@contextmanager
def one_core_taken():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


def visits(photos):
    with server.running() as (address, process):
        rng, levels = random.Random(0), []
        for number in range(1, 501):
            uploads = number % 5 == 0
            with Visitor(address, "compare" if uploads else rng.choice(PAGES)) as me:
                me.run()
                me.upload({"photo.jpg": rng.choice(photos)}) if uploads else me.change(rng)
                me.run()
                assert not me.errors, me.errors
            if number % 100 == 0:
                levels.append(f"{megabytes(psutil.Process(process.pid)):.0f}")
    print(f"MB after each 100 of 500 visits: {', '.join(levels)}")


def main(parts, count):
    photos = [inputs.photo(seed) for seed in range(4)]
    if "class" in parts:
        lecture(f"{count} visitors", count, photos)
    if "crowded" in parts:
        with one_core_taken():
            lecture("with one core taken", count, photos)
    if "heavy" in parts:
        images = jigsaw_scenes(limits.SCENES.value, 12).images
        scenes = {f"{k}.png": inputs.png(image) for k, image in enumerate(images)}
        job = "jigsaw", {"set": "own"}, scenes
        lecture(f"beside learning {len(scenes)} scenes", count, photos, job)
        archive = {"all.zip": inputs.collection_zip(limits.PAIRED.value)}
        job = "search", {"collection": "own", "pairs": True}, archive
        lecture(f"beside all pairs of {limits.PAIRED.value} files", count, photos, job)
    if "visits" in parts:
        visits(photos)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["class", "crowded", "heavy", "visits"])
    parser.add_argument("--visitors", type=int, default=60)
    options = parser.parse_args()
    main(options.parts, options.visitors)
