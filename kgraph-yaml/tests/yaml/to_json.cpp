// Prints each document of a file as yaml-cpp reads it: JSON in which every scalar is a string.
#include <cstdio>
#include <yaml-cpp/yaml.h>

static void print(const YAML::Node& node) {
    if (node.IsNull()) {
        std::printf("null");
    } else if (node.IsScalar()) {
        std::printf("\"");
        for (unsigned char byte : node.Scalar())
            std::printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
        std::printf("\"");
    } else {
        std::printf(node.IsMap() ? "{" : "[");
        int count = 0;
        for (const auto& member : node) {
            if (count++) std::printf(",");
            if (node.IsMap()) {
                print(member.first);
                std::printf(":");
                print(member.second);
            } else {
                print(member);
            }
        }
        std::printf(node.IsMap() ? "}" : "]");
    }
}

int main(int, char** arguments) {
    for (const auto& document : YAML::LoadAllFromFile(arguments[1])) {
        print(document);
        std::printf("\n");
    }
}
