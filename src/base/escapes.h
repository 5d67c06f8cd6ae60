// Base64 and percent-encoding, as URIs use them. Decoding never makes a text longer, so `decoded`
// needs as many bytes as the text has.
#ifndef BASE_ESCAPES_H
#define BASE_ESCAPES_H

#include "base/span.h"

// A null span if the text is not base64.
span decode_base64(span text, char *decoded);

// A percent sign without two hexadecimal digits stays as it is.
span decode_percents(span text, char *decoded);

// Writes each byte above 127 as a percent sign and two digits. `escaped` needs three times the
// text's length.
span escape_non_ascii(span text, char *escaped);

#endif
