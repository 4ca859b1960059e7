//! Keeps other web sites away from a server on the user's own machine.
//!
//! A page from anywhere can send requests to loopback, which its `Origin` gives away, or point its
//! own name at loopback, which the `Host` gives away.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::header::{
    CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::response::Response;

use crate::Refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Lets through only requests that name this machine, and come from no page or from one of its own.
pub(crate) async fn local_only(request: Request) -> Result<Request, Refusal> {
    let headers = request.headers();
    if !headers.get(HOST).is_some_and(names_loopback) {
        Err(foreign("Host"))
    } else if !headers.get(ORIGIN).is_none_or(names_loopback) {
        Err(foreign("Origin"))
    } else {
        Ok(request)
    }
}

/// Lets through only requests from no page, or from a page of this very server.
pub(crate) async fn same_origin(request: Request) -> Result<Request, Refusal> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own =
        |origin: &str| origin.split_once("://").is_some_and(|(_, site)| Some(site) == header(HOST));
    if header(ORIGIN).is_none_or(is_own) { Ok(request) } else { Err(foreign("Origin")) }
}

pub(crate) async fn add_policy(mut response: Response) -> Response {
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn names_loopback(header: &HeaderValue) -> bool {
    let uri = Uri::try_from(header.as_bytes());
    uri.as_ref().ok().and_then(Uri::host).is_some_and(|host| {
        host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

fn foreign(header: &str) -> Refusal {
    Refusal::new(StatusCode::FORBIDDEN, format!("the {header} header names another site"))
}
