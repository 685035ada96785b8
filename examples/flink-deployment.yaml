# ErrorsPerMinute on the Flink Kubernetes Operator, from the image of the Dockerfile beside this file.
# It needs a ReadWriteMany claim named flink-grok, which the user flink (9999) may write to.
apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: errors-per-minute
spec:
  image: flink-grok-examples:latest # Push it to your registry, and name it here.
  flinkVersion: v2_2
  serviceAccount: flink
  flinkConfiguration:
    taskmanager.numberOfTaskSlots: "2"
    execution.checkpointing.interval: 1 min
    execution.checkpointing.dir: file:///data/checkpoints
    execution.checkpointing.savepoint-dir: file:///data/savepoints
    execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
    high-availability.type: kubernetes
    high-availability.storageDir: file:///data/high-availability
  jobManager:
    resource:
      cpu: 1
      memory: 2048m
  taskManager:
    resource:
      cpu: 2
      memory: 2048m
  podTemplate:
    spec:
      securityContext:
        fsGroup: 9999
      containers:
        - name: flink-main-container
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: flink-grok
  job:
    jarURI: local:///opt/flink/usrlib/flink-grok-examples.jar
    entryClass: io.github.flinkgrok.examples.ErrorsPerMinute
    args: ["--input=/opt/flink/logs-to-read", "--output=/data/results", "--monitor"]
    parallelism: 2
    upgradeMode: savepoint
