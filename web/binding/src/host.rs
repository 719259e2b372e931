//! The module's border with JavaScript, which only JSON and the time cross.

#![allow(unsafe_code, reason = "imports and exports are declared so")]

use std::time::Duration;

use serde_json::{Value, json};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Writes the request's bytes to `to`.
    fn receive(to: *mut u8);
    /// Reads a message.
    fn send(from: *const u8, len: usize);
    /// `performance.now()`
    safe fn milliseconds() -> f64;
}

/// Answers a request of `len` bytes. Any messages of progress come before the answer or the error.
#[unsafe(no_mangle)]
extern "C" fn ask(len: usize) {
    std::panic::set_hook(Box::new(|panic| post(&json!({ "error": panic.to_string() }))));
    let mut request = vec![0; len];
    // SAFETY: the host writes the `len` bytes that it has announced.
    unsafe { receive(request.as_mut_ptr()) };
    let request = serde_json::from_slice(&request).expect("the page's types are the binding's");
    post(&match crate::answer(request) {
        Ok(answer) => json!({ "answer": answer }),
        Err(error) => json!({ "error": error.to_string(), "kind": format!("{:?}", error.kind()) }),
    });
}

pub fn post(message: &Value) {
    let text = message.to_string();
    // SAFETY: the host only reads these bytes, and keeps no pointer.
    unsafe { send(text.as_ptr(), text.len()) };
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}
