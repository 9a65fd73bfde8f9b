#pragma once

/// Uses each part of the library once, and prints every wrong value. Returns the SIMD level's name, or null if any
/// value was wrong.
const char* check_values();
