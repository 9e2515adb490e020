from games.infra.jobs.registry import Job, Lane, SiteJob


def job(name, lane=Lane.QUICK, *, every=None, vital=False):
    """A decorator that declares a job and gives it its handler, in one step."""

    def declare(function):
        if every:
            declared = SiteJob(name, lane, every=every)
            declared.handler(lambda: function(""))
        else:
            declared = Job(name, str, lane, vital=vital)
            declared.handler(function)
        return declared

    return declare
