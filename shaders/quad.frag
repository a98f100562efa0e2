// Colours one pixel of any quad. Names start with g_ to stay clear of custom shaders' own.

uniform sampler2D u_textures[SLOTS];
out vec4 o_color;

// Signed distance from a rounded box about the origin.
float g_distance(vec2 point, vec2 half_size, vec4 radii) {
#ifdef UNEVEN_RADII
    // A corner may reach past the middle, so the nearer one of each side is tried.
    bvec2 is_top = lessThan(point.yy, 0.5 * (radii.xy - radii.wz));
    vec2 r = mix(radii.wz, radii.xy, is_top);
    vec2 x = vec2(-point.x, point.x) - half_size.x + r;
    vec2 y = mix(point.yy, -point.yy, is_top) - half_size.y + r;
    vec2 each = sqrt(max(x, 0.0) * x + max(y, 0.0) * y) + min(max(x, y), 0.0) - r;
    return max(max(each.x, each.y), abs(point.y) - half_size.y);
#else
    vec2 side = point.x < 0.0 ? radii.xw : radii.yz;
    float radius = point.y < 0.0 ? side.x : side.y;
    vec2 past = abs(point) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
#endif
}

float g_coverage(float distance) { return clamp(0.5 - distance, 0.0, 1.0); }

vec4 g_fetch(vec2 texel) {
#if SLOTS > 1
    // Version 3.3 cannot index samplers with a variable.
#define FETCH(n) case n: return textureLod(u_textures[n], texel * u_pages[n].yz, v_level);
    switch (int(v_mode.x)) { EACH_SLOT(FETCH) }
    return vec4(0.0);
#elif defined(MODES)
    return textureLod(u_textures[0], texel * u_pages[0].yz, v_level);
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
    vec4 slices = v_inner, widths = v_inner_radii;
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
#ifdef GRADIENTS
    if (kind == BOX) texel = v_region.xy + vec2(min(length(texel), 1.0) * v_region.z, 0.0);
#endif
#ifdef SLICES
    if (kind == NINE_SLICE) texel = g_sliced();
#endif
    vec4 sampled = g_sample(texel), color = sampled * v_color;
#ifdef GRADIENTS
    if (kind == BOX) color = sampled + v_color - sampled.a * v_color;
#endif

#ifdef ROUND
    float coverage = g_coverage(g_distance(v_point, v_shape.xy, v_radii) * v_shape.z);
#if defined(BORDERS) || defined(SHADOWS)
    float inner = g_distance(v_point - v_inner.xy, v_inner.zw, v_inner_radii);
#endif
#ifdef BORDERS
    float border = max(coverage - g_coverage(inner * v_shape.z), 0.0) / max(coverage, 1e-4);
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
