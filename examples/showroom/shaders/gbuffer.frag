#version 330 core
// Writes what each pixel's surface is made of. Colours in the G-buffer are linear.
uniform vec3 u_base_color, u_emissive;
uniform float u_metallic, u_roughness;
uniform sampler2D u_base_map, u_metal_rough_map, u_emissive_map;
in vec3 v_normal;
in vec2 v_uv;
layout(location = 0) out vec4 o_color_metallic;
layout(location = 1) out vec4 o_normal_roughness;
layout(location = 2) out vec4 o_emissive;

vec3 decoded(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

void main() {
    vec4 metal_rough = texture(u_metal_rough_map, v_uv);
    vec3 color = u_base_color * decoded(texture(u_base_map, v_uv).rgb);
    o_color_metallic = vec4(color, u_metallic * metal_rough.b);
    o_normal_roughness = vec4(normalize(v_normal), u_roughness * metal_rough.g);
    o_emissive = vec4(u_emissive * decoded(texture(u_emissive_map, v_uv).rgb), 1.0);
}
