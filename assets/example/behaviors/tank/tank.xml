<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Blackboard="Supply" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="A hit suspends all this, to return fire" />
        <Attachment Class="Espalier.GameService" Deviation="const float 0" Enable="true" EveryTick="false" Id="1" Interval="const float 200" Key="espalier::Object @Key.Combat::target" PrefabAttachmentId="-1" RestartTimer="false" Service="Sight" TickOnStart="true" />
        <Attachment Class="Behaviac.Design.Attachments.Event" Enable="true" Id="2" PrefabAttachmentId="-1" ReferenceFilename="tank/return_fire" TriggeredOnce="false" TriggerMode="Return" />
        <Connector Identifier="GenericChildren">
          <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="3" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;tank/resupply&quot;" Task="&quot;&quot;">
            <Comment Background="Blue" Text="Never aborts itself, so it fills right up" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="4" Notify="OnResultChange" ObserverAborts="LowerPriority" Operator="Equal" Opl="int Self.Tank::shells" Opr2="const int 0" PrefabAttachmentId="-1" />
          </Node>
          <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" HasOwnPrefabData="false" Id="5" PrefabName="" PrefabNodeId="-1" ReferenceBehavior="const string &quot;tank/attack&quot;" Task="Self.Tank::Attack(2)">
            <Comment Background="Red" Text="A subtree with an argument" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="6" Notify="OnResultChange" ObserverAborts="Both" Operator="IsSet" Opl="espalier::Object @Key.Combat::target" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
          </Node>
          <Node Class="Espalier.PlayAnimation" Animation="const string &quot;scan&quot;" Enable="true" HasOwnPrefabData="false" Id="7" Looping="false" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="Nothing to shoot at" />
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>