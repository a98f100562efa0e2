// One step of a layer's effects, for many layers at once. render/effect_steps.py describes the
// jobs, and defines one of the operations. Points are pixels of a layer's picture, with y down.
// Names start with g_ to stay clear of custom shaders' own.

#define JOB_TEXELS 12

uniform UINT_TABLE u_jobs;
uniform int u_first_job;  // its first texel

PASS vec2 v_point;
flat PASS vec4 v_inputs[4];  // for each: the scale and offset to its texture, and where it is valid
flat PASS vec4 v_numbers[6];

vec4 g_texel(int index) { return uintBitsToFloat(TEXEL(u_jobs, u_first_job + index)); }

#ifdef VERTEX

void main() {
    int job = JOB_TEXELS * (gl_VertexID >> 2);
    bvec2 far_side = bvec2(gl_VertexID & 1, gl_VertexID & 2);
    vec4 target = g_texel(job), points = g_texel(job + 1);
    gl_Position = vec4(mix(target.xy, target.zw, far_side), 0.0, 1.0);
    v_point = mix(points.xy, points.zw, far_side);
    for (int at = 0; at < 4; at++) v_inputs[at] = g_texel(job + 2 + at);
    for (int at = 0; at < 6; at++) v_numbers[at] = g_texel(job + 6 + at);
}

#else

uniform sampler2D u_textures[2];
out vec4 o_color;

vec2 g_uv(vec2 point, vec4 way, vec4 valid) {
    return clamp(point, valid.xy, valid.zw) * way.xy + way.zw;
}
vec4 g_first(vec2 p) { return textureLod(u_textures[0], g_uv(p, v_inputs[0], v_inputs[1]), 0.0); }
vec4 g_second(vec2 p) { return textureLod(u_textures[1], g_uv(p, v_inputs[2], v_inputs[3]), 0.0); }

vec4 g_straight(vec4 color) { return vec4(color.rgb / max(color.a, 1e-5), color.a); }
vec4 g_over(vec4 top, vec4 bottom) { return top + (1.0 - top.a) * bottom; }
float g_coverage(float distance) { return clamp(0.5 - distance, 0.0, 1.0); }

// The point from the box's top left, before any transform.
vec2 g_in_box() { return mat2(v_numbers[0].xy, v_numbers[0].zw) * v_point + v_numbers[1].xy; }

#if defined(BLUR)

// Numbers: from one tap to the next, how many on each side, and their falloff; where to mirror.
vec4 g_step() {
    vec4 taps = v_numbers[0], mirror = v_numbers[1], sum = vec4(0.0);
    vec2 period = 2.0 * (mirror.zw - mirror.xy);
    float total = 0.0;
    for (float tap = -taps.z; tap <= taps.z; tap++) {
        vec2 point = v_point + tap * taps.xy;
        if (period.x > 0.0) point = mirror.zw - abs(mod(point - mirror.xy, period) - 0.5 * period);
        float weight = exp(tap * tap * taps.w);
        sum += weight * g_first(point);
        total += weight;
    }
    return sum / total;
}

#elif defined(RECOLOR)

// Numbers: a row of factors and an offset for each channel; and a factor for alpha.
vec4 g_step() {
    vec4 color = g_straight(g_first(v_point)), rgb1 = vec4(color.rgb, 1.0);
    vec3 rgb = vec3(dot(v_numbers[0], rgb1), dot(v_numbers[1], rgb1), dot(v_numbers[2], rgb1));
    return vec4(clamp(rgb, 0.0, 1.0), 1.0) * color.a * v_numbers[3].x;
}

#elif defined(DROP_SHADOW)

// Numbers: the colour.
vec4 g_step() { return g_over(g_first(v_point), v_numbers[0] * g_second(v_point).a); }

#elif defined(MASK)

vec4 g_step() { return g_first(v_point) * g_second(v_point).a; }

#elif defined(CLIP_ROUNDED) || defined(CLIP_POLYGON) || defined(BACKDROP)

#ifdef CLIP_POLYGON

// Numbers: the first of its edges, how many there are, and whether the rule is even-odd.
bool g_is_inside(vec2 point, out vec2 to_edge) {
    int winding = 0;
    to_edge = vec2(1e6);
    for (int at = 0; at < int(v_numbers[0].y); at++) {
        vec4 edge = g_texel(int(v_numbers[0].x) + at) - point.xyxy;
        vec2 along = edge.zw - edge.xy;
        float share = clamp(-dot(edge.xy, along) / max(dot(along, along), 1e-9), 0.0, 1.0);
        vec2 nearest = edge.xy + share * along;
        if (dot(nearest, nearest) < dot(to_edge, to_edge)) to_edge = nearest;
        if ((edge.y <= 0.0) != (edge.w <= 0.0) && edge.x - edge.y * along.x / along.y > 0.0) {
            winding += along.y > 0.0 ? 1 : -1;
        }
    }
    return (v_numbers[0].z > 0.0 ? winding & 1 : winding) != 0;
}

float g_distance() {
    vec2 point = v_point + vec2(0.0011, 0.0007), to_edge, unused;  // never exactly on an edge
    bool is_inside = g_is_inside(point, to_edge);
    float distance = length(to_edge);
    // A line that has the same on both sides is no edge.
    if (distance < 0.5 && g_is_inside(point + to_edge * (1.0 + 0.01 / max(distance, 1e-6)), unused)
            == is_inside) {
        distance = 0.5;
    }
    return is_inside ? -distance : distance;
}

#else

// Numbers: the way into the box, from the shape's centre; half its size; its radii.
float g_distance() {
    vec2 point = g_in_box(), half_size = v_numbers[1].zw, past = abs(point) - half_size;
    float distance = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec4 pair = corner < 2 ? v_numbers[2] : v_numbers[3];
        vec2 radii = (corner & 1) == 0 ? pair.xy : pair.zw;
        vec2 outward = vec2(corner == 1 || corner == 2 ? 1.0 : -1.0, corner < 2 ? -1.0 : 1.0);
        vec2 ray = point * outward - half_size + radii;
        if (min(ray.x, ray.y) >= 0.0 && min(radii.x, radii.y) > 0.0) {
            float share = length(ray / radii), slope = max(length(ray / (radii * radii)), 1e-12);
            if (share > 0.0) distance = max(distance, share * (share - 1.0) / slope);
        }
    }
    return min(half_size.x, half_size.y) > 0.0 ? distance * v_numbers[5].z : 1e6;
}

#endif

// The last numbers: the ring's colour; its inner and outer distances, and the zoom.
vec4 g_step() {
    float distance = g_distance();
#ifdef BACKDROP
    return g_over(g_first(v_point), g_second(v_point) * g_coverage(distance));
#else
    float ring = g_coverage(distance - v_numbers[5].y) - g_coverage(distance - v_numbers[5].x);
    return g_over(v_numbers[4] * ring, g_first(v_point) * g_coverage(distance));
#endif
}

#elif defined(WARP)

// Numbers: the rows of the matrix that finds a point's source. Four taps smooth what recedes.
vec4 g_step() {
    vec3 from = vec3(v_point, 1.0) * mat3(v_numbers[0].xyz, v_numbers[1].xyz, v_numbers[2].xyz);
    vec2 point = from.xy / from.z, across = dFdx(point), down = dFdy(point);
    if (!(from.z > 0.0) || distance(point, clamp(point, v_inputs[1].xy, v_inputs[1].zw)) > 1.0) {
        return vec4(0.0);
    }
    across *= 0.35 * max(1.0 - inversesqrt(dot(across, across)), 0.0);
    down *= 0.35 * max(1.0 - inversesqrt(dot(down, down)), 0.0);
    return 0.25 * (g_first(point + across + down) + g_first(point + across - down)
        + g_first(point - across + down) + g_first(point - across - down));
}

#elif defined(BLEND)

float g_luminosity(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }
float g_least(vec3 color) { return min(color.r, min(color.g, color.b)); }
float g_most(vec3 color) { return max(color.r, max(color.g, color.b)); }

vec3 g_with_luminosity(vec3 color, vec3 model) {
    float grey = g_luminosity(model);
    color -= g_luminosity(color);
    float room = min(grey / max(-g_least(color), 1e-6), (1.0 - grey) / max(g_most(color), 1e-6));
    return grey + color * min(room, 1.0);
}

vec3 g_with_saturation(vec3 color, vec3 model) {
    float range = g_most(color) - g_least(color);
    return (color - g_least(color)) * (g_most(model) - g_least(model)) / max(range, 1e-6);
}

vec3 g_hard_light(vec3 under, vec3 own) {
    return mix(1.0 - 2.0 * (1.0 - under) * (1.0 - own), 2.0 * under * own, step(own, vec3(0.5)));
}

vec3 g_soft_light(vec3 under, vec3 own) {
    vec3 dark = ((16.0 * under - 12.0) * under + 4.0) * under;
    vec3 lighter = mix(sqrt(under), dark, step(under, vec3(0.25))) - under;
    return under + (2.0 * own - 1.0) * mix(lighter, under * (1.0 - under), step(own, vec3(0.5)));
}

// In the order of BLEND_MODES, in style/types.py.
vec3 g_blended(int mode, vec3 under, vec3 own) {
    switch (mode) {
    case 1: return under * own;
    case 2: return under + own - under * own;
    case 3: return g_hard_light(own, under);
    case 4: return min(under, own);
    case 5: return max(under, own);
    case 6: return min(under / max(1.0 - own, 1e-4), 1.0);
    case 7: return 1.0 - min((1.0 - under) / max(own, 1e-4), 1.0);
    case 8: return g_hard_light(under, own);
    case 9: return g_soft_light(under, own);
    case 10: return abs(under - own);
    case 11: return under + own - 2.0 * under * own;
    case 12: return g_with_luminosity(g_with_saturation(own, under), under);
    case 13: return g_with_luminosity(g_with_saturation(under, own), under);
    case 14: return g_with_luminosity(own, under);
    default: return g_with_luminosity(under, own);
    }
}

// The result is what gives the blend when it is drawn over the second input in the usual way.
vec4 g_step() {
    vec4 own = g_first(v_point), under = g_second(v_point);
    int mode = int(v_numbers[0].x);
    if (mode == 16) {  // plus-lighter
        float alpha = under.a < 1.0 ? min(own.a / (1.0 - under.a), 1.0) : 0.0;
        return vec4(own.rgb + alpha * under.rgb, alpha);
    }
    vec3 blended = g_blended(mode, min(g_straight(under).rgb, 1.0), min(g_straight(own).rgb, 1.0));
    return vec4(mix(own.rgb, blended * own.a, under.a), own.a);
}

#elif defined(LIFT)

// What gives the first input when it is drawn over the second.
vec4 g_step() {
    vec4 both = g_first(v_point), under = g_second(v_point);
    if (under.a == 1.0) return both;
    // Over a nearly opaque pixel the alphas say little, but it must dim each colour to a level.
    vec3 dimmed = (under.rgb - both.rgb - 1.0 / 255.0) / max(under.rgb, 1e-3);
    float alpha = max((both.a - under.a) / (1.0 - under.a), max(dimmed.r, max(dimmed.g, dimmed.b)));
    alpha = clamp(alpha, 0.0, 1.0);
    return vec4(both.rgb - (1.0 - alpha) * under.rgb, alpha);
}

#elif defined(SHADE)

// Numbers: the way from the picture to `uv`, and the way back.
vec4 image(vec2 uv) {
    return g_straight(g_first(mat2(v_numbers[2].xy, v_numbers[2].zw) * uv + v_numbers[3].xy));
}

vec4 g_step() {
#ifdef CUSTOM
    vec4 color = clamp(effect(g_straight(g_first(v_point)), g_in_box()), 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
#else
    return g_first(v_point);
#endif
}

#else

vec4 g_step() { return g_first(v_point); }

#endif

void main() { o_color = g_step(); }

#endif
