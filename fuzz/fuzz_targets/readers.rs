//! Detects, cuts, reads and prints arbitrary bytes. The readers have no `unsafe`, so they need no
//! sanitizer and a stable compiler will do:
//!
//!     mkdir -p fuzz/corpus/readers
//!     cargo fuzz run -s none readers fuzz/corpus/readers tests/inputs/{layouts,forms} -- -max_total_time=600

#![no_main]

// The last byte picks the options, so that a sample file is a seed as it stands.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&choice, text)) = data.split_last() {
        ninefold::cli::audit(choice.wrapping_sub(b'\n'), text);
    }
});
