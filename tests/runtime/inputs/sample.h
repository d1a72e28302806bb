typedef struct Sample {
    char tag;
    float gain;
    short steps[3];
} Sample;
