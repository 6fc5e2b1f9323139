"""Thin views: get the object from `access`, bind a form, call a service."""
