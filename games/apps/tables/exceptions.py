"""The ways in which a table says no. Each message is for the person who asked; nothing has changed."""


class Refused(Exception):
    status = 409


class Stale(Refused):
    """The move was made on a board that is no longer the current one."""


class Illegal(Refused):
    status = 422


class NotYours(Refused):
    status = 403
