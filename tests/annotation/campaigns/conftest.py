from tests.annotation.tasks.conftest import submission, workspace

__all__ = ["submission", "workspace"]
