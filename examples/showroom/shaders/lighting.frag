#version 330 core
// Lights the G-buffer, by appendix B of the glTF 2.0 specification and KHR_lights_punctual.
#define MOST_LAMPS 64
#define PI 3.14159265

uniform sampler2D u_color_metallic, u_normal_roughness, u_emissive, u_depth;
uniform sampler2DShadow u_shadow;
uniform mat4 u_to_world, u_sun_camera;
uniform vec3 u_eye, u_to_sun, u_sunlight;
uniform float u_ambient;
uniform int u_lamp_count;
uniform vec4 u_lamp_places[MOST_LAMPS];  // and ranges
uniform vec3 u_lamp_colors[MOST_LAMPS];  // in candela
in vec2 v_uv;
out vec4 o_radiance;

vec3 base_color, n, v;
float metallic, roughness;

// The BRDF, times the cosine of the light's angle.
vec3 reflected(vec3 l) {
    vec3 h = normalize(l + v);
    float nl = dot(n, l), nv = abs(dot(n, v)), nh = max(dot(n, h), 0.0);
    if (nl <= 0.0) return vec3(0.0);
    float a2 = pow(roughness, 4.0), spread = nh * nh * (a2 - 1.0) + 1.0;
    float distribution = a2 / (PI * spread * spread);
    float visibility = 1.0 / (nl + sqrt(a2 + (1.0 - a2) * nl * nl))
        / (nv + sqrt(a2 + (1.0 - a2) * nv * nv));
    vec3 specular = vec3(distribution * visibility);
    float grazing = pow(max(1.0 - abs(dot(v, h)), 0.0), 5.0);
    vec3 dielectric = mix(base_color / PI, specular, mix(0.04, 1.0, grazing));
    vec3 metal = specular * mix(base_color, vec3(1.0), grazing);
    return mix(dielectric, metal, metallic) * nl;
}

float sunlit(vec3 place) {
    vec3 at = (u_sun_camera * vec4(place + 0.03 * n, 1.0)).xyz * 0.5 + 0.5;
    vec2 spacing = 1.5 / vec2(textureSize(u_shadow, 0));
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(u_shadow, at + vec3((vec2(tap % 3, tap / 3) - 1.0) * spacing, -0.001));
    }
    return sum / 9.0;
}

// A made-up studio for shiny things to mirror: a dim dome and three soft boxes.
vec3 studio(vec3 towards, float blur) {
    vec3 dome = mix(vec3(0.05, 0.045, 0.05), vec3(0.3, 0.34, 0.44), smoothstep(-0.3, 0.8, towards.y));
    float edge = 0.02 + blur, around = abs(sin(1.5 * atan(towards.x, towards.z + 1e-6) + 0.6));
    float box = smoothstep(edge, -edge, abs(towards.y - 0.5) - 0.18)
        * smoothstep(-edge, edge, around - 0.62);
    return dome + box * vec3(2.6, 2.45, 2.25) / (1.0 + 3.0 * blur);
}

vec3 ambient() {
    vec3 head_on = mix(vec3(0.04), base_color, metallic);
    float grazing = pow(1.0 - clamp(dot(n, v), 0.0, 1.0), 5.0) * (1.0 - roughness);
    vec3 fresnel = mix(head_on, vec3(1.0), grazing);
    vec3 diffuse = base_color * (1.0 - metallic) * studio(n, 2.0);
    return (1.0 - fresnel) * diffuse + fresnel * studio(reflect(-v, n), 2.0 * roughness * roughness);
}

void main() {
    vec4 first = texture(u_color_metallic, v_uv), second = texture(u_normal_roughness, v_uv);
    float depth = texture(u_depth, v_uv).r;
    o_radiance = vec4(0.0);
    if (depth == 1.0) return;
    vec4 far = u_to_world * vec4(vec3(v_uv, depth) * 2.0 - 1.0, 1.0);
    vec3 place = far.xyz / far.w;
    base_color = first.rgb;
    metallic = first.a;
    roughness = max(second.a, 0.05);  // or a point of light would fall between pixels
    n = normalize(second.xyz);
    v = normalize(u_eye - place);

    vec3 sum = texture(u_emissive, v_uv).rgb + u_ambient * ambient();
    sum += u_sunlight * reflected(u_to_sun) * sunlit(place);
    for (int lamp = 0; lamp < u_lamp_count; lamp++) {
        vec3 to_lamp = u_lamp_places[lamp].xyz - place;
        float squared = dot(to_lamp, to_lamp), share = squared / pow(u_lamp_places[lamp].w, 2.0);
        if (share < 1.0) {
            sum += u_lamp_colors[lamp] * reflected(normalize(to_lamp)) * (1.0 - share * share) / squared;
        }
    }
    o_radiance = vec4(min(sum, 6e4), 1.0);
}
