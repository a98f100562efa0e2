// Colours one pixel of any quad. Names start with g_ to stay clear of custom shaders' own.

uniform sampler2D u_textures[SLOTS];
out vec4 o_color;

// Radii across, and radii down.
mat2x4 g_radii(RADII passed, vec2 half_size) {
#ifdef ELLIPSES
    if (passed.x < IS_OVAL) return mat2x4(uintBitsToFloat(passed), uintBitsToFloat(passed));
    vec2 unit = RADIUS_STEP(half_size);
    return mat2x4(vec4(passed >> 16 & 32767u) * unit.x, vec4(passed & 32767u) * unit.y);
#else
    return mat2x4(passed, passed);
#endif
}

// Signed distance from a rounded box about the origin.
float g_distance(vec2 point, vec2 half_size, RADII passed) {
    mat2x4 both = g_radii(passed, half_size);
    vec4 radii = both[0];
#if defined(UNEVEN_RADII) || defined(ELLIPSES)
    // A corner may reach past the middle, so the nearer one of each side is tried.
    bvec2 is_top = lessThan(point.yy, 0.5 * (both[1].xy - both[1].wz));
    vec2 r = mix(radii.wz, radii.xy, is_top), down = mix(both[1].wz, both[1].xy, is_top);
    vec2 x = vec2(-point.x, point.x) - half_size.x + r;
    vec2 y = mix(point.yy, -point.yy, is_top) - half_size.y + down;
#ifdef ELLIPSES
    // Stretch the ellipse to a circle, and divide the distance from that by its slope.
    vec2 stretch = (r + 1e-3) / (down + 1e-3), stretched = y * stretch, tilted = stretched * stretch;
    vec2 reach = sqrt(x * x + stretched * stretched), from_box = max(x - r, y - down);
    vec2 each = (reach - r) * reach * inversesqrt(x * x + tilted * tilted + 1e-9);
    each = mix(from_box, max(each, from_box), greaterThan(min(x, y), vec2(0.0)));
#else
    vec2 each = sqrt(max(x, 0.0) * x + max(y, 0.0) * y) + min(max(x, y), 0.0) - r;
#endif
    return max(max(each.x, each.y), abs(point.y) - half_size.y);
#else
    vec2 side = point.x < 0.0 ? radii.xw : radii.yz;
    float radius = point.y < 0.0 ? side.x : side.y;
    vec2 past = abs(point) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
#endif
}

float g_coverage(float distance) { return clamp(0.5 - distance, 0.0, 1.0); }

vec4 g_fetch_from(int slot, vec2 texel, float level) {
#if SLOTS > 1
    // Version 3.3 cannot index samplers with a variable.
#define FETCH(n) case n: return textureLod(u_textures[n], texel * u_pages[n].yz, level);
    switch (slot) { EACH_SLOT(FETCH) }
    return vec4(0.0);
#else
    return textureLod(u_textures[0], texel * u_pages[0].yz, level);
#endif
}

vec4 g_fetch(vec2 texel) {
#ifdef MODES
    return g_fetch_from(int(v_mode.x), texel, v_level);
#else
    return textureLod(u_textures[0], texel, v_level);  // the vertex shader has scaled it
#endif
}

#ifdef HOSTED
vec3 g_encoded(vec3 light) {
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}
#endif

vec4 g_sample(vec2 texel) {
#ifdef HOSTED
    int flags = int(v_mode.z);
    if ((flags & HOST_PAGE) != 0) {
        texel = clamp(texel, v_region.xy + 0.5, v_region.xy + v_region.zw - 0.5);
    }
    if ((flags & BOTTOM_UP) != 0) texel.y = 1.0 / u_pages[int(v_mode.x)].z - texel.y;
    // Straight alpha must be multiplied in before filtering, so the filtering is done here.
    bool straight = (flags & STRAIGHT) != 0, by_hand = straight && v_level > 0.0;
    vec2 first = floor(texel - 0.5) + 0.5;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < (by_hand ? 4 : 1); tap++) {
        vec2 at = by_hand ? first + vec2(tap & 1, tap >> 1) : texel;
        vec2 weight = 1.0 - abs(at - texel);
        vec4 color = g_fetch(at);
        if ((flags & SRGB) != 0) color.rgb = g_encoded(color.rgb);
        if ((flags & OPAQUE) != 0) color.a = 1.0;
        if (straight) color.rgb *= color.a;
        sum += color * weight.x * weight.y;
    }
    return sum;
#else
    return g_fetch(texel);
#endif
}

#ifdef SLICES
// One quad holds all nine parts, so they cannot come apart; each samples only its own texels.
vec2 g_sliced() {
    vec2 from_start = v_shape.xy + v_point, from_end = v_shape.xy - v_point;
    vec4 slices = v_inner, widths = g_radii(v_inner_radii, vec2(0.0))[0];
    vec2 middle = max(v_region.zw - slices.xy - slices.zw, 1.0);
    vec2 along = from_start - widths.xy;
    along = v_detail.x > 0.0 ? mod(along * v_detail.x, middle)
        : along * middle / max(2.0 * v_shape.xy - widths.xy - widths.zw, 1.0);
    vec4 ends = min(vec4(from_start, from_end) * slices / max(widths, 1.0), slices - 0.5);
    ends = max(ends, 0.5);
    vec2 texel = slices.xy + clamp(along, vec2(0.5), middle - 0.5);
    texel = mix(texel, v_region.zw - ends.zw, lessThan(from_end, widths.zw));
    return v_region.xy + mix(texel, ends.xy, lessThan(from_start, widths.xy));
}
#endif

#ifdef GRADIENTS
vec2 g_on_ramp(vec2 vector, int form) {
    float along = SHAPE_OF(form) == LINEAR ? vector.x : length(vector);
#ifdef CONES
    if (SHAPE_OF(form) == CONIC) along = fract(atan(vector.x, 1e-6 - vector.y) / radians(360.0));
#endif
    along = along * v_region.z + v_region.w;
    along = (form & REPEATING) != 0 ? fract(along) : clamp(along, 0.0, 1.0);
    return v_region.xy + vec2(along * RAMP_LENGTH, 0.0);
}
#endif

#ifdef TILES
// Turns a count of tiles into a texel of the nearest one, and returns how much that tile covers.
float g_tiled(inout vec2 texel) {
    vec2 share = v_inner.zw, from_middle = fract(texel - 0.5 * share + 0.5) - 0.5;
    vec2 covered = clamp(0.5 + (0.5 * share - abs(from_middle)) / fwidth(texel), 0.0, 1.0);
    covered = max(covered, step(0.9999, share));
    texel = v_inner.xy + mat2(v_detail.xy, v_detail.zw) * clamp(from_middle / share + 0.5, 0.0, 1.0);
    return covered.x * covered.y;
}
#endif

#ifdef STYLED_BORDERS
#define DASHED 1
#define DOTTED 2
#define DOUBLE 3
#define GROOVE 4
#define INSET 6

// The length of an ellipse's arc, from the end of its radius `b`, near enough.
vec2 g_arc_length(vec2 a, vec2 b, vec2 turn) {
    vec2 x = 0.577 * turn, sine = x - x * x * x / 6.0;
    return turn * sqrt(mix(a * a, b * b, sine * sine));
}

// How much of a dash or a dot covers a point that is `along` a side from its middle, and `depth`
// into it. The pattern follows the middle of the line, and is stretched so that each corner has a
// mark. `radii` are those of the side's two corners along it, and then those across it.
float g_dashes(bool is_dotted, float along, float depth, float off_line, float width, float reach,
        vec4 radii) {
    vec4 arcs = max(radii - 0.5 * width, 1e-3);
    vec2 straight = reach - arcs.xy - 0.5 * width;
    // A side follows a corner as far as the diagonal: for an eighth of a turn, if that is a circle.
    vec2 turns = radians(90.0) / (1.0 + sqrt(arcs.zw / arcs.xy));
    vec2 halves = straight + g_arc_length(arcs.xy, arcs.zw, turns);
    float toward = along > 0.5 * (straight.y - straight.x) ? 1.0 : -1.0;
    vec3 end = toward > 0.0 ? vec3(arcs.yw, straight.y) : vec3(arcs.xz, straight.x);
    vec2 ray = vec2(toward * along - end.z, end.y + 0.5 * width - depth);  // from the corner's centre
    if (ray.x > 0.0 && end.x > 0.01) {
        ray = (ray + off_line * normalize(ray / (end.xy * end.xy))) / end.xy;
        along = toward * (end.z + g_arc_length(end.xx, end.yy, vec2(atan(ray.x, ray.y))).x);
    }
    float thin = step(width, 2.5), total = max(halves.x + halves.y, 1e-3);
    float period = width * (is_dotted ? 2.0 : 3.0 + 2.0 * thin);
    period = total / max(floor(total / period + 0.5), 1.0);
    float from_mark = abs(fract((along + halves.x) / period + 0.5) - 0.5) * period;
    float distance = is_dotted ? length(vec2(from_mark, off_line * (1.0 - thin))) - 0.5 * width
        : from_mark - width * (1.0 + 0.5 * thin);
    return g_coverage(distance * v_shape.z);
}

// A side's colour, lit or shaded if it is in relief.
vec4 g_side_color(int rgb, int rest, bool is_far, float off_line) {
    vec4 color = vec4(ivec4(rgb, rgb >> 8, rgb >> 16, rest) & 255) / 255.0;
    int style = rest >> 8;
    if (style >= GROOVE) {
        float sunken = style < INSET ? g_coverage(off_line * v_shape.z) : 1.0;
        if (((style & 1) == 1) != is_far) sunken = 1.0 - sunken;  // a ridge, or outset
        float brightest = max(max(color.r, color.g), max(color.b, 1e-3));
        float shade = clamp(brightest + mix(0.33, -0.33, sunken), 0.0, 1.0);
        color.rgb = max(color.rgb, 1e-3) * (shade / brightest);
    }
    return vec4(color.rgb * color.a, color.a);
}

// In each pair here, x is of the nearer upright side and y of the nearer level one. Those two meet
// on a line from the border's outer corner to its inner one.
vec4 g_sides(float outer, float inner) {
    bvec2 is_far = greaterThan(v_point, v_inner.xy);
    vec2 toward = vec2(is_far) * 2.0 - 1.0;
    vec2 widths = max(v_shape.xy - v_inner.zw - toward * v_inner.xy, 1e-4);
    vec2 depths = v_shape.xy - toward * v_point, off_line = depths - 0.5 * widths;
    if (-outer < min(depths.x, depths.y) - 0.01) {  // on a curve
        off_line = widths * (-outer / clamp(inner - outer, 1e-3, max(widths.x, widths.y)) - 0.5);
    }
    ivec2 rgb = ivec2(mix(v_color.xy, v_color.zw, is_far));
    ivec2 rest = ivec2(mix(v_detail.xy, v_detail.zw, is_far));
    float upright = g_coverage(dot(depths, vec2(widths.y, -widths.x)) / length(widths) * v_shape.z);
    vec4 color = mix(g_side_color(rgb.y, rest.y, is_far.y, off_line.y),
        g_side_color(rgb.x, rest.x, is_far.x, off_line.x), upright);

    vec2 side = upright > 0.5 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    int style = (upright > 0.5 ? rest.x : rest.y) >> 8;
    float width = dot(widths, side), off = dot(off_line, side);
#ifdef DASHED_BORDERS
    if (style == DASHED || style == DOTTED) {
        mat2x4 radii = g_radii(v_radii, v_shape.xy);
        vec4 ends = upright > 0.5
            ? (is_far.x ? vec4(radii[1].yz, radii[0].yz) : vec4(radii[1].xw, radii[0].xw))
            : (is_far.y ? vec4(radii[0].wz, radii[1].wz) : vec4(radii[0].xy, radii[1].xy));
        color *= g_dashes(style == DOTTED, dot(v_point.yx, side), dot(depths, side), off, width,
            dot(v_shape.yx, side), ends);
    }
#endif
    if (style == DOUBLE && width > 2.5) {
        color *= g_coverage((0.5 * width - floor(width / 3.0 + 0.5) - abs(off)) * v_shape.z);
    }
    return color;
}
#endif

#ifdef SHADOWS
// The normal distribution's integral at two places, as a polynomial that is within 0.0007 of it.
vec2 g_blurred(vec2 sigmas) {
    vec2 t = clamp(sigmas / 3.2, -1.0, 1.0), s = t * t;
    return 0.5 + t * (1.27203 + s * (-2.0717 + s * (2.62052 + s * (-1.89649 + s * 0.57564))));
}
#endif

#ifdef EFFECT
vec4 effect(vec4 color, vec2 uv);

vec4 g_straight(vec4 color) { return vec4(color.rgb / max(color.a, 1e-5), color.a); }

vec4 image(vec2 uv) {
    if (int(v_mode.y) != IMAGE) return vec4(0.0);
    vec2 texel = clamp(uv * v_region.zw, vec2(0.5), v_region.zw - 0.5);
    return g_straight(g_sample(v_region.xy + texel));
}
#endif

void main() {
    vec2 texel = v_texel;
#ifdef MODES
    int kind = int(v_mode.y);
#endif
#ifdef TILES
    float in_tile = 1.0;
    if (kind == TILE) in_tile = g_tiled(texel);
#endif
#ifdef GRADIENTS
    int form = int(v_mode.z) >> FORM_SHIFT;
    if (form != 0 && kind != GLYPH) texel = g_on_ramp(texel, form);
#endif
#ifdef SLICES
    if (kind == NINE_SLICE) texel = g_sliced();
#endif
    vec4 sampled = g_sample(texel), color = sampled * v_color;
#ifdef GRADIENTS
    if (kind == BOX) color = sampled + v_color - sampled.a * v_color;
#endif
#ifdef TILES
    color *= in_tile;
#endif
#ifdef INKS
    if (form != 0 && kind == GLYPH) {
        color *= g_fetch_from(int(v_inner.x), g_on_ramp(v_point, form), 0.05);
    }
#endif

#ifdef ROUND
    float outer = g_distance(v_point, v_shape.xy, v_radii), coverage = g_coverage(outer * v_shape.z);
#if defined(BORDERS) || defined(SHADOWS)
    float inner = g_distance(v_point - v_inner.xy, v_inner.zw, v_inner_radii);
#endif
#ifdef BORDERS
    float border = max(coverage - g_coverage(inner * v_shape.z), 0.0) / max(coverage, 1e-4);
#ifdef STYLED_BORDERS
    if (kind == SIDES) color = border * g_sides(outer, inner);
#endif
#ifdef MODES
    if (kind == IMAGE || kind >= NINE_SLICE) border = 0.0;
#endif
    color += border * (v_detail - v_detail.a * color);
#endif
#ifdef SHADOWS
    if (kind >= SHADOW) {
        float thickness = max(2.0 * min(v_inner.z, v_inner.w), 0.0);
        vec2 edges = g_blurred(vec2(-inner, -inner - thickness) * v_detail.x);
        float shade = edges.x - edges.y;
        coverage = kind == SHADOW ? shade * (1.0 - coverage) : (1.0 - shade) * coverage;
    }
#endif
#ifdef SWEEPS
    if (kind == IMAGE && v_detail.w > 0.0) {
        vec2 point = vec2(v_point.x * v_detail.z, v_point.y) * v_shape.z;
        float after_start = g_coverage(-point.x), before_end = g_coverage(-dot(point, v_detail.xy));
        coverage *= v_detail.w > 0.5 ? min(after_start, before_end) : max(after_start, before_end);
    }
#endif
#ifdef SHAPES
    if (kind == SHAPE) {
        coverage = g_shape(v_point / v_region.w, 1.0 / (v_region.w * v_shape.z), v_region.xyz);
    }
#endif
#ifdef MASKS
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        coverage *= g_coverage(g_distance(v_masks[mask].xy, v_masks[mask].zw, v_mask_radii[mask]));
    }
#endif
#ifdef EFFECT
    color = clamp(effect(g_straight(color), v_uv), 0.0, 1.0);
    color.rgb *= color.a;
#endif
    color *= coverage * v_shape.w;
#endif
    o_color = color;
}
