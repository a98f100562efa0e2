// Comes before both quad.vert and quad.frag, after a #define for each feature in use.
// Lengths are device pixels, y points down, sides go left, top, right, bottom, radii go clockwise
// from the top left, and colours are premultiplied.

// A record is four texels: (kind, page, levels, pixelated), its region of the page, and two more.
#define SHAPE -1        // nothing: its quad refers to the geometry, see shape.glsl
#define GLYPH 1         // (x, y, width, height), whether x and y snap under a scale
#define COLOR_GLYPH 2   // the same
#define SPRITE 3        // the same, radii
#define IMAGE 4         // (width, height, fit, covers the border box)
#define BOX 5           // gradient, border widths; a quad's x and y are the gradient's span
#define OUTLINE 6       // (offset, whether it lies outside the box), border widths
#define NINE_SLICE 7    // (scale, tiled), slices
#define TILE 8          // gradient, (width, height, span); a quad's x and y are its corner
#define SIDES 9         // each side's red, green and blue as one number; its alpha + 256 * style
#define SHADOW 10       // (x, y, blur, spread)
#define INSET_SHADOW 11 // the same, border widths

// A gradient is its form, and then (angle, to a corner) for a line, (x, y, height / width) for
// rings, or (x, y, angle) for a cone. Its span scales and shifts a place along it to one on its ramp.
#define SHAPE_OF(form) ((form) & 3)  // 0 for an image
#define LINEAR 1
#define RADIAL 2
#define CONIC 3
#define REPEATING 4
#define CIRCLE 8
#define FARTHEST 16
#define TO_CORNER 32
#define TILING_OF(form) (ivec2(form) >> ivec2(6, 8) & 3)  // once, repeated or spaced
#define RAMP_LENGTH 511.0
#define FORM_SHIFT 5  // it is passed on above a page's flags

// The bits of a page's flags.
#define STRAIGHT 1
#define OPAQUE 2
#define BOTTOM_UP 4
#define SRGB 8
#define HOST_PAGE 16

#ifdef STYLED_BORDERS
#define BORDERS
#endif
#if defined(CONES) || defined(INKS)
#define GRADIENTS
#endif
#if defined(BORDERS) || defined(SHADOWS) || defined(SLICES) || defined(SWEEPS)
#define INNER
#elif defined(TILES) || defined(INKS)
#define INNER
#endif
#if defined(GRADIENTS) || defined(SHADOWS) || defined(SLICES) || defined(SWEEPS)
#define MODES
#elif defined(HOSTED) || defined(SHAPES) || defined(EFFECT) || SLOTS > 1
#define MODES
#elif defined(TILES) || defined(STYLED_BORDERS)
#define MODES
#endif

// OpenGL 3.3 promises 60 components between the stages. Past these, scene/pass_list.py makes layers.
#if defined(THIRD_MASK) && !defined(EFFECT)
#define MASK_COUNT 3
#elif defined(SECOND_MASK)
#define MASK_COUNT 2
#else
#define MASK_COUNT 1
#endif

// Tables, which render/buffers.py wraps into rows where there are no buffer textures.
#if defined(GL_ES) || defined(WRAPPED_TABLES)
#define FLOAT_TABLE sampler2D
#define UINT_TABLE usampler2D
#define TEXEL(table, index) texelFetch(table, ivec2((index) & 2047, (index) >> 11), 0)
#else
#define FLOAT_TABLE samplerBuffer
#define UINT_TABLE usamplerBuffer
#define TEXEL(table, index) texelFetch(table, index)
#endif

// There is no room to pass on two radii for each corner. So a circular one is passed as its float's
// bits, and an elliptical one as the top bit and two whole numbers of steps that suit its box.
#ifdef ELLIPSES
#define RADII uvec4
#define IS_OVAL 0x80000000u
#define RADIUS_STEP(half_size) (max(half_size, 1.0) / 8192.0)
#else
#define RADII vec4
#endif

uniform vec4 u_pages[SLOTS];  // page, 1 / width, 1 / height, flags

flat PASS vec4 v_color;
PASS vec2 v_texel;  // for a gradient, what `gradient_at` gives; for a tile, a count of tiles
#ifdef ROUND
PASS vec2 v_point;           // from the shape's centre
flat PASS vec4 v_shape;    // half its size, pixels on screen per unit, opacity
flat PASS RADII v_radii;
#endif
#ifdef INNER
flat PASS vec4 v_inner;        // centre and half size of a border's inside or a shadow; slices
flat PASS RADII v_inner_radii;  // its radii; the slices' widths on screen
flat PASS vec4 v_detail;       // border colour; 1 / blur; tile scale; the end of a sweep
#endif
// Samplers magnify by the nearest texel and minify smoothly, so the sign of this picks the filter.
flat PASS float v_level;
#ifdef MODES
flat PASS vec3 v_mode;  // slot, kind (0 for a plain box), flags
flat PASS vec4 v_region;  // for a gradient, where its ramp starts, and its span
#endif
#ifdef MASKS
PASS vec4 v_masks[MASK_COUNT];  // from a rounded or turned clip's centre, half size
flat PASS RADII v_mask_radii[MASK_COUNT];
#endif
#ifdef EFFECT
PASS vec2 v_uv;
#endif
