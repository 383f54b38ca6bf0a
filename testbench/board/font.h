// The letters of the character buffer.
#pragma once

namespace n2sim {

inline constexpr unsigned kGlyphSize = 8;

// Whether (x, y) of a character's cell is lit. All but printable ASCII is blank.
bool glyph_has_dot(unsigned char character, unsigned x, unsigned y);

}  // namespace n2sim
