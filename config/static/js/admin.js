// A page that answers a form becomes a plain one in the history, so Back and reload never send that form again.
history.replaceState(null, "", location.href);
