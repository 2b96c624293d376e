{{- /*
Added by `podmoor wrap`. It patches the chart's hooks, which Helm 3 does not pass
to a post-renderer, according to "podmoor.plan" at the end of this file.
*/ -}}

{{- /* Renders a template's body. Included by another template, as for a checksum, it stays as it was. */ -}}
{{- define "podmoor.template" }}
  {{- $context := index . 2 }}
  {{- $name := "" }}
  {{- if kindIs "map" $context }}
    {{- $template := index $context "Template" }}
    {{- if kindIs "map" $template }}{{ $name = toString (index $template "Name") }}{{ end }}
  {{- end }}
  {{- $text := include (index . 0) $context }}
  {{- if and (contains "hook" $text) (regexMatch (index . 1) $name) }}
    {{- $namespace := index (index $context "Release" | default dict) "Namespace" }}
    {{- include "podmoor.documents" (dict "text" (replace "<no value>" "" $text) "template" $name "namespace" $namespace) }}
  {{- else }}
    {{- $text }}
  {{- end }}
{{- end }}

{{- /* Splits as Helm does, and writes only the hooks that change anew. */ -}}
{{- define "podmoor.documents" }}
  {{- $documents := list }}
  {{- $changed := false }}
  {{- range $document := regexSplit "(?:^|\\s*\n)---\\s*" (trim .text) -1 }}
    {{- $object := fromYaml (print (trim $document) "\n") | default dict }}
    {{- $metadata := get $object "metadata" | default dict }}
    {{- if hasKey (get $metadata "annotations" | default dict) "helm.sh/hook" }}
      {{- $plan := fromJson (include "podmoor.plan" nil) }}
      {{- $hook := printf "podmoor: the hook %v %q in %s" (get $object "kind") (get $metadata "name") $.template }}
      {{- $before := toJson $object }}
      {{- include "podmoor.object" (dict "plan" $plan "object" $object "hook" $hook "apiVersion" "" "kind" ""
        "chart" (regexReplaceAll "^(?:[^/]+/charts/)*([^/]+)/.*$" $.template "${1}")
        "namespace" ($plan.namespace | default $.namespace | default "")) }}
      {{- if ne $before (toJson $object) }}
        {{- $changed = true }}
        {{- /* The comment keeps Helm from trimming the end of a last block scalar. */}}
        {{- $document = print (toYaml $object) "\n# Patched by podmoor wrap." }}
        {{- range regexFindAll "[0-9.]{16,}|[0-9]e\\+" (regexReplaceAll "\"(?:[^\"\\\\]|\\\\.)*\"" $before "") -1 }}
          {{- if or (contains "e" .) (ge (float64 .) 9007199254740992.0) }}
            {{- fail (print $hook " has an integer of 2^53 or more, which a template would round; make it smaller, or use Helm 4") }}
          {{- end }}
        {{- end }}
        {{- if ne (toJson (fromYaml $document)) (toJson $object) }}
          {{- $document = toPrettyJson $object }}
        {{- end }}
      {{- end }}
    {{- end }}
    {{- if $document }}{{ $documents = append $documents $document }}{{ end }}
  {{- end }}
  {{- if $changed }}{{ join "\n---\n" $documents }}{{ "\n" }}{{ else }}{{ .text }}{{ end }}
{{- end }}

{{- /* Patches an object, or a List's items, in place. */ -}}
{{- define "podmoor.object" }}
  {{- $apiVersion := get .object "apiVersion" | default .apiVersion }}
  {{- $kind := get .object "kind" | default .kind }}
  {{- $group := regexFind "^[^/]*/" $apiVersion | trimSuffix "/" }}
  {{- $groupKind := print $kind "." $group | trimSuffix "." }}
  {{- $metadata := get .object "metadata" | default dict }}
  {{- $subject := dict "kind" (list (lower $kind) (lower $groupKind)) "chart" (list .chart) "hook" (list "true")
    "name" (list (get $metadata "name" | default (get $metadata "generateName")))
    "namespace" (list (get $metadata "namespace" | default .namespace))
    "labels" (list (get $metadata "labels" | default dict)) }}
  {{- if and (hasSuffix "List" $kind) (kindIs "slice" (get .object "items")) }}
    {{- range compact .object.items }}
      {{- include "podmoor.object" (dict "plan" $.plan "object" . "hook" $.hook "chart" $.chart "namespace" $.namespace
        "apiVersion" $apiVersion "kind" (trimSuffix "List" $kind)) }}
    {{- end }}
  {{- else if hasKey .plan.kinds $groupKind }}
    {{- range $holder := get .plan.kinds $groupKind }}
      {{- $nodes := list $.object }}
      {{- range $step := $holder.at }}
        {{- $next := list }}
        {{- range $nodes }}
          {{- $next = concat $next (eq $step "[]" | ternary . (list (and (kindIs "map" .) (get . $step)))) }}
        {{- end }}
        {{- $nodes = list }}
        {{- range $next }}{{ if or . (kindIs "map" .) }}{{ $nodes = append $nodes . }}{{ end }}{{ end }}
      {{- end }}
      {{- range $nodes }}
        {{- include ($holder.claim | ternary "podmoor.claim" "podmoor.pod") (dict "plan" $.plan "hook" $.hook "subject" $subject "holder" . "name" "volumeClaimTemplates") }}
      {{- end }}
    {{- end }}
  {{- else if or (has $groupKind .plan.custom) (and
    (not (regexMatch .plan.closedGroups $group))
    (regexMatch "\"containers\":\\[|\"volumeClaimTemplates?\":" (toJson .object))) }}
    {{- range .plan.rules }}
      {{- if and .values
        (include "podmoor.selects" (dict "selectors" .match "subject" $subject "unseen" "fits"))
        (not (include "podmoor.selects" (dict "selectors" .exclude "subject" $subject "unseen" "misses"))) }}
        {{- fail (printf "%s is a custom resource, to which a wrapped chart cannot apply the rule %s; add exclude: {kind: %s, hook: true} to the rule, or use Helm 4" $.hook .name $kind) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /*
Prints something if a selector holds, and "static" if that one asks for static claims.
"unseen" is set for a custom resource, and says how to take the keys that look inside it.
*/ -}}
{{- define "podmoor.selects" }}
  {{- range .selectors }}
    {{- $holds := true }}
    {{- range $condition := .conditions }}
      {{- $fits := false }}
      {{- range $value := get $.subject .key | default list }}
        {{- if $condition.label }}{{ $value = index $value $condition.label }}{{ end }}
        {{- if and (not (kindIs "invalid" $value)) (regexMatch $condition.pattern (toString $value)) }}{{ $fits = true }}{{ end }}
      {{- end }}
      {{- if and $.unseen (or .label (not (hasKey $.subject .key))) }}
        {{- if eq $.unseen "misses" }}{{ $holds = false }}{{ end }}
      {{- else if eq $fits .negated }}
        {{- $holds = false }}
      {{- end }}
    {{- end }}
    {{- if $holds }}{{ .static | ternary "static" "yes" }}{{ end }}
  {{- end }}
{{- end }}

{{- /* Sets "rules" to those that a field of the subject passes through, and "allowsConflict". */ -}}
{{- define "podmoor.chain" }}
  {{- $labels := get (get .holder "metadata" | default dict) "labels" | default dict }}
  {{- $subject := set (deepCopy .subject) "labels" (append .subject.labels $labels) }}
  {{- $rules := list }}
  {{- range .plan.rules }}
    {{- $match := include "podmoor.selects" (dict "selectors" .match "subject" $subject "unseen" "") }}
    {{- if and $match (not (include "podmoor.selects" (dict "selectors" .exclude "subject" $subject "unseen" ""))) }}
      {{- if .allowsConflict }}{{ $_ := set $ "allowsConflict" true }}{{ end }}
      {{- if has $.field .keep }}{{ $rules = list }}{{ end }}
      {{- if and (hasKey .values $.field) (or (not (has "true" (get $subject "static" | default list))) (contains "static" $match)) }}
        {{- $rules = append $rules (dict "mode" .mode "value" (get .values $.field) "name" .name) }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- $_ := set . "rules" $rules }}
{{- end }}

{{- define "podmoor.pod" }}
  {{- $spec := get .holder "spec" }}
  {{- if kindIs "map" $spec }}
    {{- range $field := list "nodeSelector" "tolerations" "priorityClassName" }}
      {{- $site := dict "plan" $.plan "hook" $.hook "subject" $.subject "holder" $.holder "spec" $spec "field" $field }}
      {{- include "podmoor.chain" $site }}
      {{- if $site.rules }}{{ include (print "podmoor." $field) $site }}{{ end }}
    {{- end }}
    {{- range $volume := get $spec "volumes" | default list | compact }}
      {{- $template := get (get $volume "ephemeral" | default dict) "volumeClaimTemplate" }}
      {{- if kindIs "map" $template }}
        {{- include "podmoor.claim" (dict "plan" $.plan "hook" $.hook "subject" $.subject "holder" $template "name" (get $volume "name")) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}

{{- /* Writes a map or a list; an empty one clears the field. */ -}}
{{- define "podmoor.write" }}
  {{- if .value }}{{ $_ := set .spec .field .value }}{{ else if get .spec .field }}{{ $_ := unset .spec .field }}{{ end }}
{{- end }}

{{- define "podmoor.nodeSelector" }}
  {{- $labels := get .spec "nodeSelector" | default dict | deepCopy }}
  {{- $forced := dict }}
  {{- $affinity := get (get .spec "affinity" | default dict) "nodeAffinity" | default dict }}
  {{- $required := "requiredDuringSchedulingIgnoredDuringExecution" }}
  {{- range $rule := .rules }}
    {{- if eq .mode "replace" }}
      {{- $labels = dict }}{{ $forced = dict }}
      {{- if not (kindIs "invalid" (index $.spec "nodeName")) }}{{ $_ := unset $.spec "nodeName" }}{{ end }}
      {{- if not (kindIs "invalid" (index $affinity $required)) }}{{ $_ := unset $affinity $required }}{{ end }}
    {{- end }}
    {{- range $key, $value := .value }}
      {{- if or (ne $rule.mode "ifAbsent") (kindIs "invalid" (index $labels $key)) }}
        {{- $_ := set $labels $key $value }}{{ $_ := set $forced $key $value }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- include "podmoor.write" (dict "spec" .spec "field" .field "value" $labels) }}

  {{- $terms := get (get $affinity $required | default dict) "nodeSelectorTerms" | default list | compact }}
  {{- $conflict := and $terms (not (get . "allowsConflict")) }}
  {{- range $terms }}
    {{- $fits := true }}
    {{- range get . "matchExpressions" | default list }}
      {{- if hasKey $forced .key }}
        {{- $value := get $forced .key }}
        {{- $values := get . "values" | default list }}
        {{- $difference := sub (atoi $value) (atoi (toString (first $values))) }}
        {{- $isNumber := regexMatch "^[0-9]+$" $value }}
        {{- $fits = and $fits (get (dict "In" (has $value $values) "NotIn" (not (has $value $values)) "Exists" true
          "Gt" (and $isNumber (gt $difference 0)) "Lt" (and $isNumber (lt $difference 0))) .operator) }}
      {{- end }}
    {{- end }}
    {{- if $fits }}{{ $conflict = false }}{{ end }}
  {{- end }}
  {{- if $conflict }}
    {{- fail (print .hook ": the selector contradicts every required node affinity term; drop the affinity with mode: replace [affinity-conflict]") }}
  {{- end }}
{{- end }}

{{- /* Prints what a toleration tolerates, for however long. */ -}}
{{- define "podmoor.taints" }}
  {{- toJson (list (get . "key" | default "") (get . "operator" | default "Equal") (get . "value" | default "") (get . "effect" | default "")) }}
{{- end }}

{{- define "podmoor.tolerations" }}
  {{- $list := get .spec "tolerations" | default list }}
  {{- range $rule := .rules }}
    {{- $before := $list }}
    {{- if eq .mode "replace" }}{{ $list = .value }}{{ end }}
    {{- range $wanted := eq .mode "replace" | ternary list .value }}
      {{- $present := false }}
      {{- $replaced := false }}
      {{- $next := list }}
      {{- range $have := $list }}
        {{- $alike := eq (include "podmoor.taints" ($have | default dict)) (include "podmoor.taints" $wanted) }}
        {{- if and $alike (eq (toJson (index $have "tolerationSeconds")) (toJson (index $wanted "tolerationSeconds"))) }}{{ $present = true }}{{ end }}
        {{- $next = append $next (and $alike (not $replaced) | ternary $wanted $have) }}
        {{- $replaced = or $replaced $alike }}
      {{- end }}
      {{- range $have := $before }}
        {{- if and (eq $rule.mode "ifAbsent") (eq (get ($have | default dict) "key" | default "") (get $wanted "key")) }}{{ $present = true }}{{ end }}
      {{- end }}
      {{- if not $present }}{{ $list = $replaced | ternary $next (append $list $wanted) }}{{ end }}
    {{- end }}
  {{- end }}
  {{- include "podmoor.write" (dict "spec" .spec "field" .field "value" $list) }}
{{- end }}

{{- define "podmoor.priorityClassName" }}
  {{- $before := get .spec .field | default "" }}
  {{- range .rules }}
    {{- $absent := kindIs "invalid" (index $.spec $.field) }}
    {{- if or (ne .mode "ifAbsent") $absent }}
      {{- if .value }}{{ $_ := set $.spec $.field .value }}{{ else if not $absent }}{{ $_ := unset $.spec $.field }}{{ end }}
    {{- end }}
  {{- end }}
  {{- range list "priority" "preemptionPolicy" }}
    {{- if and (ne (toString $before) (get $.spec $.field | default "" | toString)) (not (kindIs "invalid" (index $.spec .))) }}{{ $_ := unset $.spec . }}{{ end }}
  {{- end }}
{{- end }}

{{- define "podmoor.claim" }}
  {{- $legacy := "volume.beta.kubernetes.io/storage-class" }}
  {{- $metadata := get .holder "metadata" | default dict }}
  {{- $annotations := get $metadata "annotations" | default dict }}
  {{- $spec := get .holder "spec" | default dict }}
  {{- $given := list }}
  {{- range list (index $annotations $legacy) (index $spec "storageClassName") }}
    {{- if not (kindIs "invalid" .) }}{{ $given = append $given (toString .) }}{{ end }}
  {{- end }}
  {{- $class := first $given | default "" }}
  {{- $tied := or (get $spec "volumeName") (not (kindIs "invalid" (index $spec "selector"))) }}
  {{- $subject := merge (dict "claim" (list (get $metadata "name" | default .name)) "storageClass" (list $class)
    "accessMode" (get $spec "accessModes" | default list)
    "static" (list (or $tied (get .plan.staticClasses $class) | empty | ternary "false" "true"))) .subject }}
  {{- $site := dict "plan" .plan "subject" $subject "holder" .holder "field" "storageClassName" }}
  {{- include "podmoor.chain" $site }}
  {{- range $site.rules }}
    {{- if or (ne .mode "ifAbsent") (not $given) }}
      {{- if and $.plan.hasStaticClass $class (ne $class .value) (not $tied) }}
        {{- fail (printf "%s has a claim of class %q, and a wrapped chart cannot tell whether the chart defines that without a provisioner; exclude the claim from the rule %s, or use Helm 4" $.hook $class .name) }}
      {{- end }}
      {{- $given = list .value }}
      {{- $_ := set $.holder "spec" (set $spec "storageClassName" .value) }}
      {{- if not (kindIs "invalid" (index $annotations $legacy)) }}{{ $_ := unset $annotations $legacy }}{{ end }}
    {{- end }}
  {{- end }}
{{- end -}}
