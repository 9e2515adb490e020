from allauth.account.auth_backends import AuthenticationBackend


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """Every stored session names this class by its path, so moving or removing it signs everybody out."""
