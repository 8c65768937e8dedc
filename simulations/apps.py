from django.apps import AppConfig

from common import site


class SimulationsConfig(AppConfig):
    name = "simulations"

    def ready(self) -> None:
        site.add_link("Simulator", "simulations:list", order=50)
        site.add_background_work("simulations.jobs.worker.in_the_server")
