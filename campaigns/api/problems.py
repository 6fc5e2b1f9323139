"""A refusal, as RFC 9457 has it."""

from http import HTTPStatus
from typing import NotRequired, TypedDict

from django.http import HttpRequest, JsonResponse

PREFIX = "/api/v1"
MEDIA_TYPE = "application/problem+json"


class Problem(TypedDict):
    title: str
    status: int
    code: str
    detail: str
    errors: NotRequired[dict[str, list[str]]]


def is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith(f"{PREFIX}/")


def problem(
    status: int, code: str, detail: str, errors: dict[str, list[str]] | None = None
) -> JsonResponse:
    body = Problem(title=HTTPStatus(status).phrase, status=int(status), code=code, detail=detail)
    if errors:
        body["errors"] = errors
    response = JsonResponse(body, status=status, content_type=MEDIA_TYPE)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response["Retry-After"] = "60"
    return response
