# bash completion for kstubgen
# shellcheck shell=bash

_kstubgen_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

# Folders, and the files whose names match a regular expression in any case.
_kstubgen_offer_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(
        compgen -d -- "$2"
        compgen -f -- "$2" | grep -iE -- "$1"
    )
}

_kstubgen() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local options inputs='\.(cu|cuh|cl|c)$' earlier
    COMPREPLY=()

    if ((COMP_CWORD == 1)); then
        _kstubgen_offer -W 'scan gen check audit unit -h --help --version' -- "$word"
        return
    fi
    for earlier in "${COMP_WORDS[@]:2:COMP_CWORD-2}"; do
        if [[ $earlier == -- && $word == -* ]]; then
            _kstubgen_offer -W '-Xcuda -Xopencl -Xhost -include' -- "$word"
            return
        elif [[ $earlier == -- ]]; then
            _kstubgen_offer_files . "$word"
            return
        fi
    done

    # bash splits --option=value and SOURCE=FILE at the sign.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $previous == --vulkan ]]; then
        previous=
    fi
    [[ $previous =~ \.[cC][uU]?$ && ${COMP_LINE:0:COMP_POINT} == *="$word" ]] && previous=--image

    case ${COMP_WORDS[1]} in
    scan)
        options='--json -x --annotations --max-param-bytes --vulkan -j --launched-instances
            --check-bodies'
        ;;
    gen)
        options='--name -o -x --annotations --host-header --image --emulate --unit -p
            --max-param-bytes --vulkan --depfile --depfile-target --verify -j --launched-instances
            --check-bodies --no-member-stubs --signatures'
        ;;
    check)
        options='--manifest --kernel-folder --strict --json -p --depfile --depfile-target -j
            --signatures'
        inputs='\.(c|cc|cpp|cxx|c\+\+)$'
        ;;
    audit)
        options='--config --manifest --kernel-folder --strict --json --sarif -p --depfile
            --depfile-target -j'
        inputs='\.(cu|cuh|cl|c|cc|cpp|cxx|c\+\+)$'
        ;;
    unit) options='--annotations --launched-instances' inputs='\.cuh?$' ;;
    *) return ;;
    esac

    case $previous in
    --name | --max-param-bytes | -j) ;;
    -x) _kstubgen_offer -W 'cuda opencl c' -- "$word" ;;
    --vulkan)
        _kstubgen_offer -W 'limit= module-bytes= force=uniform_buffer force=push_constant
            no-cluster no-push-8 no-push-16 no-uniform-8 no-uniform-16' -- "$word"
        ;;
    -o | -p | --kernel-folder) _kstubgen_offer_files '^$' "$word" ;;
    --annotations | --config | --manifest) _kstubgen_offer_files '\.json$' "$word" ;;
    --host-header) _kstubgen_offer_files '\.(h|hh|hpp|hxx)$' "$word" ;;
    --image | --emulate | --unit | --depfile | --depfile-target | --signatures)
        _kstubgen_offer_files . "$word"
        ;;
    *)
        if [[ $word == -* ]]; then
            _kstubgen_offer -W "$options --help --" -- "$word"
        else
            _kstubgen_offer_files "$inputs" "$word"
        fi
        ;;
    esac
}

complete -F _kstubgen kstubgen
