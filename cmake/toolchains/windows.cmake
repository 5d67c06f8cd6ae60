# 64-bit Windows, with mingw-w64. Its tests run under Wine, as the `wine` on the PATH.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# Its isfinite is a macro that passes a double to a float function, in a branch that is not taken.
set(CMAKE_C_FLAGS_INIT -Wno-float-conversion)
