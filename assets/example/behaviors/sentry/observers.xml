<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5" NoError="true">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Sentry" Blackboard="Watch" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Selector" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1">
        <Comment Background="NoColor" Text="The service sets a key, and observers react" />
        <Attachment Class="Espalier.GameService" Deviation="const float 0" Enable="true" EveryTick="false" Id="1" Interval="const float 200" Key="espalier::Object @Key.Combat::target" PrefabAttachmentId="-1" RestartTimer="false" Service="Sight" TickOnStart="true" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Red" Text="Chase, for as long as the key is set" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="3" Notify="OnResultChange" ObserverAborts="Both" Operator="IsSet" Opl="espalier::Object @Key.Combat::target" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
            <Attachment Class="Espalier.GameService" Deviation="const float 0" Enable="true" EveryTick="false" Id="4" Interval="const float 200" Key="espalier::Vector @Key.Watch::lastSeen" PrefabAttachmentId="-1" RestartTimer="false" Service="Track" TickOnStart="true" />
            <Attachment Class="Espalier.Service" Deviation="const float 0" Enable="true" EveryTick="false" Id="5" Interval="const float 500" Operator="Assign" Opl="bool @Key.Watch::alarm" Opr1="&quot;&quot;" Opr2="const bool true" PrefabAttachmentId="-1" RestartTimer="false" TickOnStart="true" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="6" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Object @Key.Combat::target" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.PlayAnimation" Animation="const string &quot;attack&quot;" Enable="true" HasOwnPrefabData="false" Id="7" Looping="false" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
          <Node Class="Espalier.TimeLimit" Enable="true" HasOwnPrefabData="false" Id="8" PrefabName="" PrefabNodeId="-1" Time="const float 8000">
            <Comment Background="Orange" Text="Search: any sentry's alarm ends a patrol" />
            <Attachment Class="Espalier.BlackboardGuard" Enable="true" Id="9" Notify="OnResultChange" ObserverAborts="LowerPriority" Operator="IsSet" Opl="bool @Key.Watch::alarm" Opr2="&quot;&quot;" PrefabAttachmentId="-1" />
            <Attachment Class="PluginBehaviac.Events.Effector" Enable="true" Id="10" Operator="Assign" Opl="bool @Key.Watch::alarm" Opr1="&quot;&quot;" Opr2="const bool false" Phase="Both" PrefabAttachmentId="-1" />
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="11" PrefabName="" PrefabNodeId="-1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="12" PrefabName="" PrefabNodeId="-1" Radius="const float 1" Target="espalier::Vector @Key.Watch::lastSeen" Timeout="const float 0">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                  <Node Class="Espalier.PlayAnimation" Animation="const string &quot;look_around&quot;" Enable="true" HasOwnPrefabData="false" Id="13" Looping="false" PrefabName="" PrefabNodeId="-1">
                    <Comment Background="NoColor" Text="" />
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="14" PrefabName="" PrefabNodeId="-1">
            <Comment Background="Green" Text="Patrol, while all is quiet" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="15" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Vector @Key.Watch::gate">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="16" PrefabName="" PrefabNodeId="-1" Radius="const float 0.5" Target="espalier::Vector @Key.Watch::gate" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RandomWait" Deviation="const float 400" Enable="true" HasOwnPrefabData="false" Id="17" PrefabName="" PrefabNodeId="-1" Time="const float 1000">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RotateTo" Enable="true" HasOwnPrefabData="false" Id="18" Precision="const float 10" PrefabName="" PrefabNodeId="-1" Target="espalier::Vector @Key.Watch::tower">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="19" PrefabName="" PrefabNodeId="-1" Radius="const float 0.5" Target="espalier::Vector @Key.Watch::tower" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.RandomWait" Deviation="const float 400" Enable="true" HasOwnPrefabData="false" Id="20" PrefabName="" PrefabNodeId="-1" Time="const float 1000">
                <Comment Background="NoColor" Text="" />
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>