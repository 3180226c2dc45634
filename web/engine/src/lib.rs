//! mazesim's engine as WebAssembly. `../mazesim.js` is its only caller, and `../mazesim.d.ts` explains the fields.
//!
//! The caller writes a request as JSON into the [`buffer`], and [`answer`] replaces it with the reply.

mod games;
mod state;

use std::cell::RefCell;

use serde_json::json;

use self::games::Games;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static GAMES: RefCell<Games> = RefCell::default();
}

/// Makes the buffer `length` bytes long, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Answers the request in the buffer with `{"ok": ...}` or `{"error": "..."}`, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|bytes| {
        let reply = match GAMES.with_borrow_mut(|games| games.answer(bytes)) {
            Ok(value) => json!({ "ok": value }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        *bytes = reply.to_string().into_bytes();
        bytes.len()
    })
}
