"""The operator's settings, read from DEALORDICE_* environment variables."""

import ipaddress
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from dealordice.errors import SetupError

PREFIX = "DEALORDICE_"
MAX_DAYS = 36_500
OWNER_TOKEN_PATTERN = "[!-~]{32,}"


def _split(value: object) -> object:
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


CommaSeparated = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
BlankIsUnset = BeforeValidator(lambda value: (value.strip() or None) if isinstance(value, str) else value)
LogLevel = Annotated[Literal["info", "warning", "error"], BeforeValidator(str.lower)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True)

    database_url: str = Field(default="sqlite:///dealordice.db", repr=False)
    cors_origins: CommaSeparated = ("*",)
    trusted_proxies: CommaSeparated = ()
    api_key: Annotated[SecretStr | None, BlankIsUnset] = None
    owner_token: Annotated[SecretStr | None, BlankIsUnset] = None
    creates_per_minute: int = Field(default=600, ge=0)
    max_streams: int = Field(default=10_000, ge=0)
    max_autopilots: int = Field(default=500, ge=0)
    max_connections: int = Field(default=20_000, ge=1)
    client_timeout: float = Field(default=20, gt=0, le=3600)
    retention_days: Annotated[Annotated[float, Field(gt=0, le=MAX_DAYS)] | None, BlankIsUnset] = None
    log_level: LogLevel = "info"
    web: bool = True
    root_path: str = ""

    @field_validator("owner_token")
    @classmethod
    def _too_long_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(OWNER_TOKEN_PATTERN, token.get_secret_value()):
            raise ValueError("give at least 32 random ASCII characters, with no spaces")
        return token

    @field_validator("root_path")
    @classmethod
    def _a_prefix(cls, path: str) -> str:
        path = f"/{path.strip().strip('/')}".rstrip("/")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
            raise ValueError("give only the path at which the proxy serves it, such as /games")
        if re.fullmatch("/(v1|assets)(/.*)?|/(docs|problems)", path):
            raise ValueError(f"{path} is one of the service's own paths")
        return path

    @field_validator("cors_origins")
    @classmethod
    def _as_browsers_send_them(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        origins = tuple(origin.lower().rstrip("/") for origin in origins)
        for origin in origins:
            if not re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s*]+", origin):
                raise ValueError(f"{origin!r} is not * or an origin such as https://games.example")
        return origins

    @field_validator("trusted_proxies")
    @classmethod
    def _addresses_or_networks(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(str(ipaddress.ip_network(proxy)) for proxy in proxies)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise SetupError(f"{PREFIX}{str(first['loc'][0]).upper()} is not valid: {reason}.") from None
