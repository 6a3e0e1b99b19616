"""One lesson for each way to train: its data, its losses, and how it is examined."""

from collections.abc import Mapping

from kiosk.catalogue import ModelSpec
from kiosk.lab.training.lessons.detection import DetectionLesson
from kiosk.lab.training.lessons.distillation import DistillationLesson
from kiosk.lab.training.lessons.fn13 import FN13Lesson
from kiosk.lab.training.lessons.lesson import Lesson
from kiosk.lab.training.lessons.sf3cnn import Sf3CNNLesson
from kiosk.lab.training.plan import Plan
from kiosk.lab.training.teacher import Teacher


def build_lesson(plan: Plan, catalogue: Mapping[str, ModelSpec]) -> Lesson:
    if plan.network == "detector":
        return DetectionLesson(plan)
    if plan.teacher or plan.network == "embedder":
        return DistillationLesson(plan, Teacher.named(plan.teacher, catalogue))
    return FN13Lesson(plan) if plan.network == "fn13" else Sf3CNNLesson(plan)
