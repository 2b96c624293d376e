apiVersion: v1
type: postrenderer/v1
name: podmoor
version: 0.1.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/podmoor
      args: [--helm4]
  platformHooks:
    # Installed from git, the plugin builds itself. A hook runs in the caller's directory.
    install: &build
      - command: sh
        args: [-c, 'go build -C "$HELM_PLUGIN_DIR" -trimpath .']
    update: *build
